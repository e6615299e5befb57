"""Exports an animation clip as a Lua module for spar. docs/reference/clips.md says what goes into one."""

import bpy

from .dialog import ExportClip

bl_info = {
    "name": "spar clips",
    "description": "Export a clip's phases, limb and head as an action for spar",
    "blender": (3, 4, 0),
    "location": "File > Export > spar Clip (.lua)",
    "category": "Import-Export",
}


def add_to_menu(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(ExportClip.bl_idname, text="spar Clip (.lua)")


def register() -> None:
    bpy.utils.register_class(ExportClip)
    bpy.types.TOPBAR_MT_file_export.append(add_to_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(add_to_menu)
    bpy.utils.unregister_class(ExportClip)
