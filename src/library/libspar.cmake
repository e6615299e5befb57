# Makes libspar from the layer `library` and those below it, and installs it with its header and bindings.
set(here "${CMAKE_CURRENT_LIST_DIR}")
set(made "${PROJECT_BINARY_DIR}")

# What a fight can load. The rest of lua/ is for the window and the commands.
file(GLOB_RECURSE embedded CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" lua/*.lua maps/*)
list(FILTER embedded EXCLUDE REGEX "^lua/spar/(ui|meta|internal/(reports|starter|studies))/")
add_custom_command(OUTPUT "${made}/embedded.c" DEPENDS ${embedded} "${here}/embed.cmake" VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" "-DFILES=${embedded}" "-DOUT=${made}/embedded.c"
          -P "${here}/embed.cmake")
target_sources(library PRIVATE "${made}/embedded.c")
set_target_properties(library PROPERTIES C_VISIBILITY_PRESET default)
if(EMSCRIPTEN OR SPAR_SANITIZE OR SPAR_FUZZ)
  return()
endif()

# The LÖVE module holds the header's own declarations, so the two cannot differ.
file(READ "${here}/spar.h" SPAR_DECLARATIONS)
string(REGEX REPLACE "#ifdef __cplusplus[^#]*|//[^\n]*" "" SPAR_DECLARATIONS "${SPAR_DECLARATIONS}")
string(REGEX REPLACE "( *(#[^\n]*)?\n)+" "\n" SPAR_DECLARATIONS "${SPAR_DECLARATIONS}")
configure_file("${here}/bindings/libspar.lua" "${made}/libspar.lua" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${here}/spar.h")
install(FILES "${here}/spar.h" TYPE INCLUDE)
install(FILES "${made}/libspar.lua" "${here}/bindings/Spar.cs" DESTINATION "${CMAKE_INSTALL_DATADIR}/spar/bindings")

# Only spar's names are exported, so a game may have a Lua of its own.
set(link_options "LINKER:--version-script=${here}/exports.map" LINKER:--gc-sections)
set(can_be_shared TRUE)
if(WIN32)
  set(link_options "${made}/spar.def" LINKER:--gc-sections)
  string(REGEX MATCHALL "spar_[a-z_]+\\(" exported "${SPAR_DECLARATIONS}")
  string(REGEX REPLACE "\\(;?" "\n" exported "${exported}")
  file(CONFIGURE OUTPUT spar.def CONTENT "LIBRARY spar.dll\nEXPORTS\n${exported}")
elseif(APPLE)
  set(link_options "LINKER:-exported_symbol,_spar_*")
elseif(LUA_LIBRARY MATCHES "\\.a$")
  # Debian's Lua is compiled for programs. All that keeps it out of a shared library is how it names the
  # standard streams, which no code that a fight can reach uses.
  foreach(stream stdin stdout stderr)
    list(APPEND link_options "LINKER:--wrap=${stream},--defsym=__wrap_${stream}=NO_STREAM")
  endforeach()
  file(WRITE "${made}/try_lua.c" "void *NO_STREAM, *luaL_newstate(void); void *spar_try(void) { return luaL_newstate(); }
                                  int main(void) { return 0; }")
  try_compile(can_be_shared "${made}/try_lua" "${made}/try_lua.c" COMPILE_DEFINITIONS -fPIC
              LINK_OPTIONS -shared ${link_options} LINK_LIBRARIES "${LUA_LIBRARY}" m)
elseif(NOT SPAR_SOURCES)
  set(can_be_shared FALSE)
endif()

add_custom_target(libspar)
if(can_be_shared)
  add_library(shared SHARED $<TARGET_OBJECTS:library>)
  target_link_libraries(shared PRIVATE match)
  target_link_options(shared PRIVATE ${link_options})
  set_target_properties(shared PROPERTIES OUTPUT_NAME spar SOVERSION 0 C_VISIBILITY_PRESET default)
  if(WIN32)
    set_target_properties(shared PROPERTIES PREFIX "")
  elseif(NOT APPLE)
    # A game can then ship zlib and the rest in the library's own folder.
    set_target_properties(shared PROPERTIES BUILD_RPATH "$ORIGIN" INSTALL_RPATH "$ORIGIN")
  endif()
  install(TARGETS shared OPTIONAL)
  add_dependencies(libspar shared)
  set(link_flags "-Wl,-rpath,\${libdir}")
else()
  message(WARNING "The shared libspar is left out: it needs a static Lua that can go into a shared library. "
                  "Compile Lua 5.4 with -fPIC, and give its liblua.a with -DLUA_LIBRARY.")
endif()
if(APPLE OR SPAR_SOURCES)
  return()
endif()

# The static library is one object, with Lua inside it and all other names hidden.
set(parts library match script sim map base)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_FILE:\\0>")
list(POP_FRONT parts whole)
set(private_libraries z m pthread dl)
foreach(target Expat Jansson Zstd)
  if(TARGET ${target})
    string(TOLOWER ${target} name)
    list(PREPEND private_libraries ${name})
  endif()
endforeach()
if(LUA_LIBRARY MATCHES "\\.a$")
  list(APPEND parts "${LUA_LIBRARY}")
else()
  list(APPEND private_libraries "${LUA_LIBRARY}")
endif()
add_custom_command(OUTPUT libspar.a DEPENDS library match script sim map base VERBATIM
  COMMAND "${CMAKE_LINKER}" -r -o spar.o --whole-archive ${whole} --no-whole-archive ${parts}
  COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=spar_* spar.o
  COMMAND "${CMAKE_AR}" rcs libspar.a spar.o)
add_custom_target(static ALL DEPENDS libspar.a)
add_dependencies(libspar static)
install(FILES "${made}/libspar.a" TYPE LIB OPTIONAL)

file(RELATIVE_PATH headers_from_libraries "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM private_libraries REPLACE "^[a-z]+$" "-l\\0" OUTPUT_VARIABLE private_flags)
list(JOIN private_flags " " private_flags)
if(NOT can_be_shared)
  set(link_flags "${private_flags}")
endif()
configure_file("${here}/spar.pc.in" spar.pc @ONLY)
configure_file("${here}/spar-config.cmake.in" spar-config.cmake @ONLY)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(spar-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${made}/spar.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${made}/spar-config.cmake" "${made}/spar-config-version.cmake"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/spar")
