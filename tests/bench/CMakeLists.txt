# Only the benchmark needs the engines that it is measured against, and C++ for two of them.
option(SPAR_BENCH "Add the target `bench`, which needs Chipmunk, Box2D and Detour" OFF)
if(NOT SPAR_BENCH)
  return()
endif()

enable_language(CXX)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
find_library(BOX2D_LIBRARY box2d REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
find_path(DETOUR_HEADERS DetourCrowd.h PATH_SUFFIXES recastnavigation REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
add_executable(bench ${sources})
add_dependencies(bench cli)
target_include_directories(bench SYSTEM PRIVATE "${SDL2_HEADERS}" "${DETOUR_HEADERS}")
target_link_libraries(bench PRIVATE lab view library "${CHIPMUNK_LIBRARY}" "${BOX2D_LIBRARY}" "${DETOUR_CROWD_LIBRARY}"
                                    "${DETOUR_LIBRARY}")
target_compile_definitions(bench PRIVATE SPAR_SHIPPED="${PROJECT_SOURCE_DIR}" SPAR_PROGRAM="$<TARGET_FILE:cli>")
