"""Has Godot itself check all the GDScript, with its warnings as errors. scripts/lint runs this."""

import pathlib
import shutil
import tempfile

from godotkit import CHECKS, EXAMPLE, make_project, run_godot
from harness import ROOT

WARNINGS = """untyped_declaration unassigned_variable unused_variable unused_local_constant unused_parameter
    shadowed_variable shadowed_variable_base_class shadowed_global_identifier unreachable_code unreachable_pattern
    standalone_expression standalone_ternary incompatible_ternary static_called_on_instance redundant_await
    integer_division narrowing_conversion int_as_enum_without_cast confusable_local_declaration
    confusable_local_usage confusable_capture_reassignment""".split()
LOAD_ALL = """extends SceneTree

func _initialize() -> void:
	for path: String in OS.get_cmdline_user_args():
		load(path)
	quit()
"""


def install(project):
    shutil.copytree(ROOT / "src/godot/addon", project / "addons/spar")
    (project / "addons/spar/bin").mkdir()
    shutil.copy(ROOT / "build/libspar_godot.so", project / "addons/spar/bin")


with tempfile.TemporaryDirectory() as scratch:
    project = pathlib.Path(scratch) / "game"
    make_project(project, ROOT / "tests/bench/godot", EXAMPLE, CHECKS, install=install)
    scripts = [f"res://{path.relative_to(project)}" for path in project.rglob("*.gd")]
    with (project / "project.godot").open("a") as settings:
        settings.write("\n[debug]\n\ngdscript/warnings/exclude_addons=false\ngdscript/warnings/directory_rules={}\n")
        settings.writelines(f"gdscript/warnings/{name}=2\n" for name in WARNINGS)
    (project / "load_all.gd").write_text(LOAD_ALL)
    run_godot(project, "-s", "load_all.gd", "--", *scripts)
