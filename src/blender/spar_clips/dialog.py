"""File > Export > spar Clip."""

# Blender declares a property by a call where its type would stand.
# mypy: disable-error-code="valid-type"

import pathlib

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from . import files, module
from .clip import Choices, read_clip
from .errors import ClipError
from .figure import AXES
from .skeleton import LIMBS, PARTS

AUTOMATIC = ("auto", "Automatic", "Work it out from the clip")
LIMB_ITEMS = [AUTOMATIC, *((name, name.replace("_", " ").title(), "") for name in (*LIMBS, "none"))]
AXIS_ITEMS = [AUTOMATIC, *((name, name, "") for name in AXES)]
# Each clip keeps its own settings, under this name. Blender must not carry them over from the last export.
SETTINGS = "spar"
PER_CLIP = {"SKIP_SAVE"}


class ExportClip(bpy.types.Operator, ExportHelper):
    """Export a clip's phases, limb and head as an action for spar"""

    bl_idname = "export_anim.spar_clip"
    bl_label = "Export spar Clip"
    filename_ext = ".lua"

    filter_glob: StringProperty(default="*.lua", options={"HIDDEN"})
    clip: StringProperty(name="Clip", description="The action to export", options=PER_CLIP)
    limb: EnumProperty(name="Limb", description="The limb that strikes", items=LIMB_ITEMS, options=PER_CLIP)
    forward: EnumProperty(name="Forward", description="The way the figure faces", items=AXIS_ITEMS, options=PER_CLIP)
    right_fist: StringProperty(name="Right Hand", options=PER_CLIP)
    left_fist: StringProperty(name="Left Hand", options=PER_CLIP)
    right_foot: StringProperty(name="Right Foot", options=PER_CLIP)
    left_foot: StringProperty(name="Left Foot", options=PER_CLIP)
    head: StringProperty(name="Head", options=PER_CLIP)

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        try:
            animation = files.find_armature(context, None).animation_data
        except ClipError as error:
            return self.fail(error)
        if animation and animation.action:
            self.recall(animation.action)
        return ExportHelper.invoke(self, context, event)

    def recall(self, action: bpy.types.Action) -> None:
        """A copy of a clip has its settings too, but must not take its file."""
        settings = dict(action.get(SETTINGS, {}))
        if settings.get("clip") != action.name:
            folder = pathlib.Path(bpy.path.abspath(settings.get("filepath", self.filepath))).parent
            name = bpy.path.clean_name(action.name).lower()
            settings |= {"clip": action.name, "filepath": str(folder / f"{name}.lua")}
        for field, value in settings.items():
            setattr(self, field, bpy.path.abspath(value) if field == "filepath" else value)

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.use_property_split = True
        self.layout.use_property_decorate = False
        self.layout.prop_search(self, "clip", bpy.data, "actions")
        self.layout.prop(self, "limb")
        self.layout.prop(self, "forward")
        box = self.layout.box()
        box.label(text="Bones, if their names are unusual")
        for part in PARTS:
            box.prop_search(self, part, files.find_armature(context, None).data, "bones")

    def choices(self) -> Choices:
        limb, forward = (None if each == "auto" else each for each in (self.limb, self.forward))
        return Choices(limb, forward, {part: getattr(self, part) for part in PARTS if getattr(self, part)})

    def execute(self, context: bpy.types.Context) -> set[str]:
        path = pathlib.Path(bpy.path.abspath(self.filepath))
        try:
            armature = files.find_armature(context, None)
            action = files.find_action(armature, self.clip)
            clip = read_clip(context.scene, armature, action, self.choices())
            module.write_module(clip, path, bpy.path.basename(bpy.data.filepath))
        except ClipError as error:
            return self.fail(error)
        fields = "filepath", "limb", "forward", *PARTS
        action[SETTINGS] = {"clip": action.name} | {field: getattr(self, field) for field in fields}
        self.report({"INFO"}, module.summary(clip, path))
        if warning := module.warning(clip):
            self.report({"WARNING"}, warning)
        return {"FINISHED"}

    def fail(self, error: ClipError) -> set[str]:
        self.report({"ERROR"}, f"Not exported: {error}")
        return {"CANCELLED"}
