#include "match/recording/frame_codec.h"

static const double PER_UNIT = 1e4;   // a fraction is stored as this many steps to the unit
static const double REAL_MOST = 1e11; // up to this, steps are exact, so differences add up

enum { ROWS_MOST = 4 * AGENT_LIMIT }; // each agent can have a few shapes
enum { BLANK_SIZE = 1024 };           // bytes, which is more than any row has

static const char BLANK[BLANK_SIZE];

typedef LIST(char) Rows;

static Rows rows_of(const Frame *frame, const FrameTable *table) {
    Rows rows = {(char *)frame + table->offset, table->fixed_rows, 0};
    if (table->fixed_rows == 0) memcpy(&rows, rows.items, sizeof rows);
    return rows;
}

static bool is_text(const FrameColumn *column) {
    return column->kind == COLUMN_TEXT || column->kind == COLUMN_WORD;
}

static int count_columns(const FrameTable *table) {
    int count = 0;
    while (table->columns[count].name)
        count++;
    return count;
}

void codec_put_layout(Text *out) {
    for (const FrameTable *table = FRAME_TABLES; table->name; table++) {
        wire_put_string(out, table->name);
        wire_put_count(out, (uint64_t)count_columns(table));
        for (const FrameColumn *column = table->columns; column->name; column++) {
            wire_put_string(out, column->name);
            wire_put_count(out, is_text(column));
        }
    }
}

static void read_columns(Wire *wire, struct StoredTable *stored) {
    stored->count = wire_count_to(wire, CODEC_COLUMNS);
    for (int i = 0; i < stored->count; i++) {
        Name name;
        wire_string(wire, name.text, sizeof name.text);
        stored->is_text[i] = wire_count_to(wire, 1);
        for (const FrameColumn *column = stored->table ? stored->table->columns : NULL;
             column && column->name; column++)
            if (strcmp(column->name, name.text) == 0 && is_text(column) == stored->is_text[i])
                stored->columns[i] = column;
    }
}

bool codec_read_layout(Wire *wire, Layout *layout) {
    memset(layout, 0, sizeof *layout);
    while (wire_left(wire) > 0 && layout->count < CODEC_TABLES) {
        struct StoredTable *stored = &layout->tables[layout->count++];
        Name name;
        wire_string(wire, name.text, sizeof name.text);
        for (const FrameTable *table = FRAME_TABLES; table->name; table++)
            if (strcmp(table->name, name.text) == 0) stored->table = table;
        read_columns(wire, stored);
    }
    return !wire->failed && wire_left(wire) == 0;
}

#define LOAD(Type) (memcpy(&cell.Type##_, at, sizeof(Type)), cell.Type##_)
#define STORE(Type, value) (cell.Type##_ = (Type)(value), memcpy(at, &cell.Type##_, sizeof(Type)))

typedef union {
    int int_;
    uint32_t uint32_t_;
    int64_t int64_t_;
    uint16_t uint16_t_;
    double double_;
} Cell64;

static int64_t number_in(const char *row, const FrameColumn *column) {
    const char *at = row + column->offset;
    Cell64 cell;
    switch (column->kind) {
    case COLUMN_ID: return LOAD(uint32_t);
    case COLUMN_LONG: return LOAD(int64_t);
    case COLUMN_SHORT: return LOAD(uint16_t);
    case COLUMN_FLAG: return *at;
    case COLUMN_REAL:
        return (int64_t)floor(lesser(REAL_MOST, greater(-REAL_MOST, LOAD(double))) * PER_UNIT + 0.5);
    default: return LOAD(int);
    }
}

static void set_number_in(char *row, const FrameColumn *column, int64_t value) {
    char *at = row + column->offset;
    Cell64 cell;
    switch (column->kind) {
    case COLUMN_ID: STORE(uint32_t, value); break;
    case COLUMN_LONG: STORE(int64_t, value); break;
    case COLUMN_SHORT: STORE(uint16_t, value); break;
    case COLUMN_FLAG: *at = (char)(value != 0); break;
    case COLUMN_REAL: STORE(double, clamp((double)value / PER_UNIT, -REAL_MOST, REAL_MOST)); break;
    default: STORE(int, value);
    }
}

static const char *text_in(const char *row, const FrameColumn *column) {
    return column->kind == COLUMN_TEXT ? row + column->offset : column->words[number_in(row, column)];
}

// A bit for each column that differs.
static uint64_t differences(const FrameTable *table, const char *before, const char *row) {
    uint64_t bits = 0, bit = 1;
    for (const FrameColumn *column = table->columns; column->name; column++, bit <<= 1U) {
        if (memcmp(before + column->offset, row + column->offset, column->size) == 0) continue;
        bool same = is_text(column) ? strcmp(text_in(before, column), text_in(row, column)) == 0
                                    : number_in(before, column) == number_in(row, column);
        bits |= same ? 0 : bit;
    }
    return bits;
}

static void put_row(Text *out, const FrameTable *table, const char *before, const char *row, uint64_t bits) {
    wire_put_count(out, bits);
    for (const FrameColumn *column = table->columns; bits; column++, bits >>= 1U) {
        if (!(bits & 1U)) continue;
        if (is_text(column))
            wire_put_string(out, text_in(row, column));
        else
            wire_put_signed(
                out, (int64_t)((uint64_t)number_in(row, column) - (uint64_t)number_in(before, column)));
    }
}

static int count_departed(const FrameTable *table, Rows old, Rows rows) {
    int departed = 0;
    while (table->slides && rows.count > 0 && departed < old.count &&
           differences(table, old.items + (size_t)departed * table->row_size, rows.items))
        departed++;
    return departed;
}

static void put_table(Text *out, const FrameTable *table, Rows old, Rows rows) {
    int departed = count_departed(table, old, rows), last = -1;
    size_t size = table->row_size;
    wire_put_count(out, (uint64_t)departed);
    wire_put_count(out, (uint64_t)rows.count);
    bool is_as_before =
        table->fixed_rows > 1 && memcmp(old.items, rows.items, (size_t)rows.count * size) == 0;
    for (int i = 0; !is_as_before && i < rows.count; i++) {
        const char *before = i + departed < old.count ? old.items + (size_t)(i + departed) * size : BLANK;
        uint64_t bits = differences(table, before, rows.items + (size_t)i * size);
        if (!bits) continue;
        wire_put_count(out, (uint64_t)(i - last));
        put_row(out, table, before, rows.items + (size_t)i * size, bits);
        last = i;
    }
    wire_put_count(out, 0);
}

void codec_put_frame(Text *out, const Frame *before, const Frame *frame) {
    for (const FrameTable *table = FRAME_TABLES; table->name; table++)
        put_table(out, table, rows_of(before, table), rows_of(frame, table));
}

void codec_clear(Frame *frame) {
    static const Frame EMPTY;
    frame_copy(frame, &EMPTY);
}

// A word that this version does not know reads as the first.
static void read_text(Wire *wire, char *row, const FrameColumn *column) {
    Name word;
    bool is_word = !column || column->kind == COLUMN_WORD;
    wire_string(wire, is_word ? word.text : row + column->offset, is_word ? sizeof word.text : column->size);
    if (!column || !is_word) return;
    int index = 0;
    while (column->words[index] && strcmp(column->words[index], word.text) != 0)
        index++;
    set_number_in(row, column, column->words[index] ? index : 0);
}

// With no row, it is only skipped.
static void read_row(Wire *wire, const struct StoredTable *stored, char *row) {
    uint64_t bits = wire_count(wire);
    for (int i = 0; i < stored->count; i++, bits >>= 1U) {
        const FrameColumn *column = row ? stored->columns[i] : NULL;
        if (!(bits & 1U)) continue;
        if (stored->is_text[i]) {
            read_text(wire, row, column);
            continue;
        }
        uint64_t change = (uint64_t)wire_signed(wire);
        if (column) set_number_in(row, column, (int64_t)((uint64_t)number_in(row, column) + change));
    }
}

static Rows resize_rows(Wire *wire, Frame *frame, const FrameTable *table, int departed, int count) {
    Rows rows = rows_of(frame, table);
    if (table->fixed_rows > 0) return rows;
    int kept = int_min(int_max(rows.count - departed, 0), count);
    // Few rows are blank, so a short file cannot ask for a long list.
    if ((size_t)(count - kept) > wire_left(wire) + BLANK_SIZE) {
        wire->failed = true;
        return rows;
    }
    size_t size = table->row_size;
    if (count > rows.capacity) rows.items = list_grow(rows.items, &rows.capacity, count, size);
    if (kept > 0) memmove(rows.items, rows.items + (size_t)departed * size, (size_t)kept * size);
    if (count > kept) memset(rows.items + (size_t)kept * size, 0, (size_t)(count - kept) * size);
    rows.count = count;
    memcpy((char *)frame + table->offset, &rows, sizeof rows);
    return rows;
}

static void read_table(Wire *wire, const struct StoredTable *stored, Frame *frame) {
    int departed = wire_count_to(wire, ROWS_MOST), count = wire_count_to(wire, ROWS_MOST);
    Rows rows = stored->table ? resize_rows(wire, frame, stored->table, departed, count) : (Rows){0};
    for (int row = -1, step = 0; (step = wire_count_to(wire, count - 1 - row)) > 0;) {
        row += step;
        bool is_kept = stored->table && row < rows.count;
        read_row(wire, stored, is_kept ? rows.items + (size_t)row * stored->table->row_size : NULL);
    }
}

bool codec_read_frame(Wire *wire, const Layout *layout, Frame *frame) {
    for (int i = 0; i < layout->count; i++)
        read_table(wire, &layout->tables[i], frame);
    return !wire->failed && frame_is_sound(frame);
}
