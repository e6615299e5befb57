# Finds the libraries that spar uses on this system.

function(add_found_library name headers)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${headers})
  target_link_libraries(${name} INTERFACE ${ARGN})
endfunction()

# Bindings call into Lua many times for each decision, and each call into a shared library goes the long way round.
# So the static one is preferred, unless -DLUA_LIBRARY names another.
find_library(LUA_LIBRARY NAMES liblua5.4.a)
find_package(Lua 5.4 EXACT REQUIRED)
add_found_library(Lua "${LUA_INCLUDE_DIR}" ${LUA_LIBRARIES})
if(LUA_LIBRARY MATCHES "\\.a$")
  install(FILES /usr/share/doc/liblua5.4-dev/copyright TYPE DOC RENAME LICENSE.lua OPTIONAL)
endif()

find_package(ZLIB REQUIRED)
add_found_library(Zlib "" ZLIB::ZLIB)
find_package(PNG REQUIRED)
add_found_library(Png "" PNG::PNG)

find_path(SDL2_HEADERS SDL.h PATH_SUFFIXES SDL2 REQUIRED)
find_path(SDL2_TTF_HEADERS SDL_ttf.h PATH_SUFFIXES SDL2 REQUIRED)
find_library(SDL2_LIBRARY SDL2 REQUIRED)
find_library(SDL2_TTF_LIBRARY SDL2_ttf REQUIRED)
add_found_library(Sdl "${SDL2_HEADERS};${SDL2_TTF_HEADERS}" "${SDL2_LIBRARY}" "${SDL2_TTF_LIBRARY}")

# Without one of these spar still builds, and refuses what needs it with its name.
function(find_optional target header use)
  string(TOUPPER "${target}" upper)
  string(TOLOWER "${target}" name)
  option(SPAR_USE_${upper} "Use ${name}, if it is found, to ${use}" ON)
  find_path(${upper}_HEADERS "${header}")
  find_library(${upper}_LIBRARY "${name}")
  if(SPAR_USE_${upper} AND ${upper}_HEADERS AND ${upper}_LIBRARY)
    add_found_library(${target} "${${upper}_HEADERS}" "${${upper}_LIBRARY}")
  else()
    message(STATUS "No ${name}: this build cannot ${use}")
  endif()
endfunction()

find_optional(Expat expat.h "read Tiled's XML files")
find_optional(Jansson jansson.h "read Tiled's JSON files")
find_optional(Zstd zstd.h "read tile layers compressed with Zstandard")
find_optional(Gif gif_lib.h "write animated GIFs")

option(SPAR_USE_PANGO "Use Pango, if it is found, to show names in every script" ON)
find_package(PkgConfig QUIET)
if(SPAR_USE_PANGO AND PKG_CONFIG_FOUND)
  pkg_check_modules(PANGO QUIET IMPORTED_TARGET pangoft2)
endif()
if(SPAR_USE_PANGO AND PANGO_FOUND)
  add_found_library(Pango "" PkgConfig::PANGO)
else()
  message(STATUS "No Pango: this build cannot show Asian or right-to-left names")
endif()

find_path(SPAR_FONT_FOLDER DejaVuSans.ttf PATHS /usr/share/fonts "$ENV{HOME}/Library/Fonts"
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF DOC "The folder that has DejaVuSans.ttf")
if(NOT SPAR_FONT_FOLDER)
  message(WARNING "No DejaVu, so nothing will be labelled. Install it, or give its folder as -DSPAR_FONT_FOLDER.")
endif()
