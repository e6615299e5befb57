# How the programs are linked for each of the other systems.

# For tests/systems: runs and verifies fights, with no window.
add_executable(probe EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/tests/systems/probe.c")
target_link_libraries(probe PRIVATE match)

if(WIN32 OR SPAR_ANY_LINUX)
  # Everything lies beside the program.
  set(shipped_from_program .)
  set(checkout .)
endif()

if(WIN32)
  enable_language(RC)
  target_sources(cli PRIVATE "${CMAKE_CURRENT_LIST_DIR}/windows.rc")
  set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/windows.rc"
                              PROPERTIES OBJECT_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/windows.manifest")
  target_link_libraries(base PRIVATE shlwapi)
  # See platform/windows/locale.c.
  foreach(name isalnum isalpha iscntrl isdigit isgraph islower ispunct isspace isupper tolower toupper strcoll localeconv)
    target_link_options(base INTERFACE "LINKER:--wrap=${name},--wrap=__imp_${name},--undefined=__wrap_${name}")
  endforeach()
  # As much as Linux gives, for Lua's deepest calls. Threads get the same.
  target_link_options(cli PRIVATE LINKER:--stack,8388608)
  target_link_options(cli PRIVATE LINKER:--wrap=__mingw_vfprintf) # see platform/windows/process.c
elseif(EMSCRIPTEN)
  set(memory -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8388608 -sINITIAL_MEMORY=67108864)
  target_link_options(probe PRIVATE ${memory} -O1 -sNODERAWFS -sEXIT_RUNTIME)
  target_link_options(viewer PRIVATE ${memory} --no-entry -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=loadSpar
                      -sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString)
  target_link_options(viewer PRIVATE "SHELL:--embed-file \"${PROJECT_SOURCE_DIR}/lua/spar@/spar/lua/spar\"")
  set(browser "${PROJECT_SOURCE_DIR}/src/viewer/browser.js")
  target_link_options(viewer PRIVATE "SHELL:--js-library \"${browser}\"")
  foreach(font IN LISTS fonts)
    get_filename_component(name "${font}" NAME)
    target_link_options(viewer PRIVATE "SHELL:--embed-file \"${font}@/spar/fonts/${name}\"")
  endforeach()
  file(GLOB_RECURSE panels CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/lua/spar/*.lua")
  set_target_properties(viewer PROPERTIES LINK_DEPENDS "${panels};${browser}")
endif()
