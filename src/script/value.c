#include "script/value.h"

void value_put(Text *out, Value value) {
    wire_put_count(out, value.kind);
    if (value.kind == VALUE_FLAG) wire_put_count(out, value.number != 0);
    if (value.kind == VALUE_NUMBER) wire_put_double(out, value.number);
    if (value.kind == VALUE_TEXT) wire_put_bytes(out, value.text, value.length);
    if (value.kind == VALUE_AGENT) wire_put_count(out, value.agent);
}

Value value_read(Wire *wire) {
    Value value = {.kind = (ValueKind)wire_count_to(wire, VALUE_TABLE)};
    if (value.kind == VALUE_FLAG) value.number = wire_count_to(wire, 1);
    if (value.kind == VALUE_NUMBER) value.number = wire_any_double(wire);
    if (value.kind == VALUE_AGENT) value.agent = (uint32_t)wire_count(wire);
    if (value.kind != VALUE_TEXT) return value;
    Wire bytes = wire_bytes(wire);
    value.text = (const char *)bytes.at;
    value.length = wire_left(&bytes);
    return value;
}
