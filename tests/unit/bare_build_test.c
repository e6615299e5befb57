// tests/CMakeLists.txt builds this one without expat, jansson and zstd.
#include "maps.h"

#include "map/formats/tiled/tile_data.h"

TEST(a_file_that_needs_a_missing_library_is_refused_with_its_name) {
    Fault fault;
    assert_null(read_named("m.tmx", "<map/>", &fault));
    assert_non_null(strstr(fault.message, "built without expat"));
    assert_null(read_named("m.tmj", "{}", &fault));
    assert_non_null(strstr(fault.message, "built without jansson"));
    Element *data = element_add(NULL, "data", "m.tmx", 1);
    element_set(data, "encoding", "base64");
    element_set(data, "compression", "zstd");
    assert_false(tile_data_decode(data, data, &(uint32_t){0}, 1, &fault));
    assert_non_null(strstr(fault.message, "built without zstd"));
    element_destroy(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_that_needs_a_missing_library_is_refused_with_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
