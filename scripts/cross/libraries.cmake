# Compiles the libraries that spar uses from Debian's source packages, which scripts/cross/common unpacks into
# SPAR_SOURCES. Debian has no builds of them for Windows or the web. Only the parts that spar calls are compiled.

set(made "${CMAKE_BINARY_DIR}/made")

# add_source_library(NAME FOLDER HEADERS_FOLDER PATTERN...)
function(add_source_library name folder headers)
  list(TRANSFORM ARGN PREPEND "${SPAR_SOURCES}/${folder}/")
  file(GLOB sources ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/(lua|luac|onelua|ltests|example|pngtest|gz[a-z]+)\\.c$")
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(${name} PROPERTIES C_EXTENSIONS ON
                        COMPILE_OPTIONS "-w;-ffp-contract=off;-ffile-prefix-map=${SPAR_SOURCES}/=")
  target_include_directories(${name} SYSTEM PUBLIC "${made}" "${SPAR_SOURCES}/${folder}/${headers}")
endfunction()

# Leaves a file alone that is already right, so that nothing is compiled again.
function(make_header name)
  string(JOIN "\n" content ${ARGN} "")
  file(CONFIGURE OUTPUT "${made}/${name}" CONTENT "${content}" @ONLY)
endfunction()

make_header(lua5.4-deb-multiarch.h "#define DEB_HOST_MULTIARCH \"\"")
add_source_library(Lua lua5.4 src src/*.c)
target_link_libraries(Lua PRIVATE m)
# As in Lua's own makefile, and Debian's build. With it, `<=` falls back on `__lt`.
target_compile_definitions(Lua PRIVATE LUA_COMPAT_5_3)

add_source_library(Zlib zlib . *.c)

configure_file("${SPAR_SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt" "${made}/pnglibconf.h" COPYONLY)
add_source_library(Png libpng1.6 . *.c)
target_compile_definitions(Png PRIVATE PNG_ARM_NEON_OPT=0)
target_link_libraries(Png PRIVATE Zlib)

add_source_library(Gif giflib . egif_lib.c gifalloc.c gif_err.c gif_hash.c openbsd-reallocarray.c)

# These are the features of Debian's own build. Its security patches need not compile with fewer, or with expat's CMake.
make_header(expat_config.h "#define BYTEORDER 1234" "#define XML_CONTEXT_BYTES 1024" "#define XML_DTD 1"
            "#define XML_NS 1" "#define XML_GE 1" "#ifndef _WIN32" "#define XML_DEV_URANDOM 1" "#endif")
add_source_library(Expat expat expat/lib expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c)
target_compile_definitions(Expat PUBLIC XML_STATIC)

configure_file("${SPAR_SOURCES}/jansson/android/jansson_config.h" "${made}/jansson_config.h" COPYONLY)
make_header(jansson_private_config.h "// See the definitions in libraries.cmake.")
add_source_library(Jansson jansson src src/*.c)
target_compile_definitions(Jansson PRIVATE HAVE_STDINT_H HAVE_UNISTD_H HAVE_ATOMIC_BUILTINS)

add_source_library(Zstd libzstd lib lib/common/*.c lib/decompress/*.c)
target_compile_definitions(Zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE DYNAMIC_BMI2=0)

make_header(spar_freetype_modules.h
  "FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)" "FT_USE_MODULE(FT_Module_Class, sfnt_module_class)"
  "FT_USE_MODULE(FT_Module_Class, psnames_module_class)" "FT_USE_MODULE(FT_Module_Class, autofit_module_class)"
  "FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)")
make_header(spar_freetype_options.h "#include <freetype/config/ftoption.h>" "#undef FT_CONFIG_OPTION_USE_ZLIB"
            "#undef FT_CONFIG_OPTION_USE_LZW" "#undef FT_CONFIG_OPTION_MAC_FONTS" "#undef FT_CONFIG_OPTION_SVG")
set(parts system init debug base glyph stroke bitmap mm)
list(TRANSFORM parts REPLACE ".+" "src/base/ft\\0.c")
add_source_library(FreeType freetype include ${parts} src/truetype/truetype.c src/sfnt/sfnt.c src/psnames/psnames.c
                   src/autofit/autofit.c src/smooth/smooth.c)
target_compile_definitions(FreeType PRIVATE FT2_BUILD_LIBRARY "FT_CONFIG_MODULES_H=<spar_freetype_modules.h>"
                                    PUBLIC "FT_CONFIG_OPTIONS_H=<spar_freetype_options.h>")

# On Linux, SDL's own build knows how to look for the display and the sound as the program starts.
function(add_sdl_for_linux)
  foreach(part SHARED TEST OPENGL OPENGLES VULKAN KMSDRM WAYLAND HAPTIC SENSOR POWER HIDAPI DBUS IBUS FILESYSTEM OSS JACK
               PIPEWIRE SNDIO NAS ESD ARTS LIBSAMPLERATE RPI VIVANTE OFFSCREEN DISKAUDIO)
    set(SDL_${part} OFF CACHE BOOL "")
  endforeach()
  set(SDL2_DISABLE_INSTALL ON CACHE BOOL "")
  set(CMAKE_C_EXTENSIONS ON)
  get_directory_property(own_options COMPILE_OPTIONS)
  set_directory_properties(PROPERTIES COMPILE_OPTIONS "-w;-ffile-prefix-map=${SPAR_SOURCES}/=")
  add_subdirectory("${SPAR_SOURCES}/libsdl2" sdl EXCLUDE_FROM_ALL)
  set_directory_properties(PROPERTIES COMPILE_OPTIONS "${own_options}")
  add_source_library(Sdl libsdl2-ttf . SDL_ttf.c)
  target_include_directories(Sdl SYSTEM PUBLIC "$<TARGET_PROPERTY:SDL2-static,INTERFACE_INCLUDE_DIRECTORIES>")
  target_link_libraries(Sdl PUBLIC SDL2-static PRIVATE FreeType)
endfunction()
if(SPAR_ANY_LINUX)
  add_sdl_for_linux()
  return()
endif()

# SDL's own settings for the system, less what spar has no use for: it draws its pictures itself.
set(unused VIDEO_RENDER_D3D11 VIDEO_RENDER_D3D12 VIDEO_OPENGL VIDEO_OPENGL_WGL VIDEO_OPENGL_ES2 VIDEO_OPENGL_EGL
           VIDEO_RENDER_OGL VIDEO_RENDER_OGL_ES2 VIDEO_VULKAN JOYSTICK_WGI JOYSTICK_HIDAPI JOYSTICK_RAWINPUT
           JOYSTICK_VIRTUAL HAPTIC_DINPUT HAPTIC_XINPUT SENSOR_WINDOWS AUDIO_DRIVER_DISK AUDIO_DRIVER_DSOUND)
list(TRANSFORM unused PREPEND "#undef SDL_")
set(disabled HAPTIC SENSOR POWER HIDAPI)
list(TRANSFORM disabled REPLACE ".+" "#define SDL_\\0_DISABLED 1")
make_header(spar_sdl_config.h "#include \"SDL_config.h\"" ${unused} ${disabled} "#define SDL_LEAN_AND_MEAN 1" "#define SDL_VIDEO_RENDER_SW 1"
            "#define SDL_HAVE_BLIT_N 1"
            "#define SDL_dynapi_h_" "#define SDL_DYNAMIC_API 0")
set(parts . atomic audio audio/dummy cpuinfo events file hidapi joystick libm locale render render/software stdlib
          thread timer video video/dummy)
if(WIN32)
  list(APPEND parts audio/wasapi audio/winmm core/windows joystick/windows loadso/windows locale/windows misc
       misc/windows render/direct3d thread/windows timer/windows video/windows)
else()
  list(APPEND parts audio/emscripten joystick/emscripten loadso/dlopen locale/emscripten thread/generic timer/unix
       video/emscripten)
endif()
list(TRANSFORM parts REPLACE ".+" "src/\\0/*.c")
add_source_library(Sdl libsdl2 include ${parts} src/thread/generic/SDL_syscond.c ../libsdl2-ttf/SDL_ttf.c)
target_include_directories(Sdl SYSTEM BEFORE PUBLIC "${SPAR_SOURCES}/libsdl2-ttf")
target_compile_options(Sdl PRIVATE -O1 -include spar_sdl_config.h)
target_compile_definitions(Sdl PUBLIC DECLSPEC= SDL_MAIN_HANDLED)
target_link_libraries(Sdl PRIVATE FreeType)
if(WIN32)
  target_link_libraries(Sdl PRIVATE gdi32 winmm imm32 ole32 oleaut32 version uuid setupapi dinput8)
endif()
