"""Runs the add-on without installing it: blender -b --python export_clip.py -- FILE --out MODULE.lua"""

import pathlib
import sys
import traceback

sys.dont_write_bytecode = True
sys.path.insert(0, str(pathlib.Path(__file__).resolve().parent))

try:
    from spar_clips import command

    sys.exit(command.main(sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []))
except Exception:
    # Blender would end with the status of success.
    traceback.print_exc()
    sys.exit(1)
