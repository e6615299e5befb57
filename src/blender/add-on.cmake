# Makes the folder `blender`: the add-on as a zip for Blender to install, and as files for the command line.
set(from "${CMAKE_CURRENT_LIST_DIR}")
set(to "${PROJECT_BINARY_DIR}/blender")
file(GLOB modules CONFIGURE_DEPENDS "${from}/spar_clips/*.py")
set(others "${from}/export_clip.py" "${from}/punch.fbx")
add_custom_command(
  OUTPUT "${to}/spar_clips.zip"
  COMMAND "${CMAKE_COMMAND}" -E rm -rf "${to}"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${to}/spar_clips"
  COMMAND "${CMAKE_COMMAND}" -E copy ${modules} "${to}/spar_clips"
  COMMAND "${CMAKE_COMMAND}" -E copy ${others} "${to}"
  COMMAND "${CMAKE_COMMAND}" -E chdir "${to}" "${CMAKE_COMMAND}" -E tar cf spar_clips.zip --format=zip spar_clips
  DEPENDS ${modules} ${others}
  VERBATIM)
add_custom_target(blender DEPENDS "${to}/spar_clips.zip")
add_dependencies(cli blender)
install(DIRECTORY "${to}" DESTINATION "${CMAKE_INSTALL_DATADIR}/spar")
