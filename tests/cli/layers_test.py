"""Includes and calls run one way: from layer to layer, and inside each folder."""

import graphlib
import json
import pathlib
import re
import shlex
import shutil
import subprocess

from harness import ROOT, SPAR, Case

# The layers that may include each library's headers.
LIBRARIES = {r"(lua|lauxlib|lualib)\.h": {"script", "view"}, r"SDL\w*\.h": {"view"}, r"emscripten\.h": {"viewer"}}
LIBRARIES[r"gdextension_interface\.h"] = {"godot"}
PORTABLE = """assert ctype errno float inttypes limits math setjmp signal stdarg stdatomic stdbool stddef stdint stdio
    stdlib string emmintrin expat gif_lib jansson png zlib zstd zstd_errors""".split()


def layers():
    """Each layer, and all that it may include, from the `add_layer` lines of CMakeLists.txt."""
    below = {"godot": {"godot"}}
    for line in re.findall(r"(?m)^add_layer\((.*)\)", (ROOT / "CMakeLists.txt").read_text()):
        name, *uses = line.split()
        below[name] = {name}.union(*(below.get(use, ()) for use in uses))
    return below


def includes(source):
    """Each file under `source`, with each header that it names. Both are paths from there."""
    for path in sorted(source.rglob("*.[ch]")):
        for header in re.findall(r'(?m)^\s*#\s*include\s*["<](.*)[">]', path.read_text()):
            yield path.relative_to(source), pathlib.Path(header)


def crossings(source):
    below = layers()
    for file, header in includes(source):
        layer = file.parts[0]
        if (source / header).exists():
            allowed = header.parts[0] in below[layer] or (layer, str(header)) == ("godot", "library/spar.h")
        else:
            users = [users for name, users in LIBRARIES.items() if re.fullmatch(name, header.name)]
            # A header is named from `src`. By any other path it would get past this test.
            allowed = all(layer in each for each in users) and not (source / file.parent / header).exists()
        if not allowed:
            yield f"{file} includes {header}"


def requires(folder):
    """The same for the internal Lua modules."""
    for path in sorted(folder.rglob("*.lua")):
        for name in re.findall(r'require[ (]"spar\.internal\.([\w.]+)"', path.read_text()):
            yield path.relative_to(folder), pathlib.Path(*name.split("."))


def compilations():
    """For each source file that has been built, by its path from `src`: its compiler's words, and its object file."""
    built = {}
    for entry in json.loads(pathlib.Path(SPAR).with_name("compile_commands.json").read_text()):
        file, words = pathlib.Path(entry["file"]).resolve(), shlex.split(entry["command"])
        output = pathlib.Path(entry["directory"], words[words.index("-o") + 1])
        if file.is_relative_to(ROOT / "src") and output.exists():
            built.setdefault(file.relative_to(ROOT / "src"), (words[: words.index("-o")], output))
    return built


def module_of(file):
    """base/pages.h stands below the rest of the platform, though each system's source for it lies there."""
    return pathlib.Path("base/pages.c") if file.match("base/platform/*/pages.c") else file


def calls(objects):
    """Each source file, with each other whose functions it uses. A header that several share hides that."""
    homes, wanted = {}, []
    for file, output in objects.items():
        for line in subprocess.check_output(["nm", "-gP", output], text=True).splitlines():
            symbol, kind, *_ = line.split()
            if kind == "T":
                homes[symbol] = module_of(file)
            elif kind == "U":
                wanted.append((module_of(file), symbol))
    return [(file, homes[symbol]) for file, symbol in wanted if symbol in homes]


def circle_in(dependencies):
    """Some parts of one folder that depend on each other, or nothing.

    A part is a subfolder with all that it holds, or a module: a header and the source file of the same name.
    """

    def parts(path):
        return [f"{folder}/" for folder in reversed(path.parents[:-1])] + [str(path.with_suffix(""))]

    order = graphlib.TopologicalSorter()
    for user, used in dependencies:
        for one, other in zip(parts(user), parts(used), strict=False):
            if one != other:
                order.add(one, other)
                break
    try:
        order.prepare()
    except graphlib.CycleError as error:
        return set(error.args[1])
    return set()


def is_of_the_system(header):
    is_library = str(header.with_suffix("")) in PORTABLE or any(re.fullmatch(name, header.name) for name in LIBRARIES)
    return not is_library and not (ROOT / "src" / header).exists()


class Layers(Case):
    def planted(self, file, header):
        """A copy of the source with one more include."""
        source = self.folder / "src"
        shutil.copytree(ROOT / "src", source, dirs_exist_ok=True)
        with (source / file).open("a") as text:
            text.write(f'#include "{header}"\n')
        return source

    def test_each_layer_includes_only_those_below_it(self):
        self.assertEqual(list(crossings(ROOT / "src")), [])

    def test_an_include_from_a_higher_layer_is_found(self):
        for file, header in [
            ("base/vec.h", "map/map.h"),
            ("base/text.c", "lua.h"),
            ("map/map.c", "../sim/actions.h"),
            ("sim/actions.c", "script/script.h"),
            ("script/script.c", "SDL2/SDL.h"),
            ("match/match.c", "lauxlib.h"),
            ("view/window.c", "cli/command.h"),
            ("cli/main.c", "SDL_ttf.h"),
            ("godot/extension/orders.c", "match/match.h"),
        ]:
            self.assertEqual(list(crossings(self.planted(file, header))), [f"{file} includes {header}"])

    def test_inside_each_folder_dependencies_run_one_way(self):
        self.assertEqual(circle_in(includes(ROOT / "src")), set())
        self.assertEqual(circle_in(requires(ROOT / "lua/spar/internal")), set())

    def test_an_include_that_closes_a_circle_is_found(self):
        for file, header, parts in [
            ("sim/world/world.c", "sim/tick.h", {"sim/world/", "sim/tick"}),
            ("lab/results/merge.c", "lab/runs/sweep.h", {"lab/results/", "lab/runs/"}),
            ("base/text.c", "base/fault.h", {"base/text", "base/fault"}),
            ("script/sandbox/blame.c", "script/sandbox/limits.h", {"script/sandbox/blame", "script/sandbox/limits"}),
        ]:
            self.assertLessEqual(parts, circle_in(includes(self.planted(file, header))))

    def test_no_files_call_each_other_in_a_circle(self):
        objects = {file: output for file, (_, output) in compilations().items()}
        self.assertEqual(circle_in(calls(objects)), set())

    def test_a_call_that_closes_a_circle_through_a_shared_header_is_found(self):
        built = compilations()
        objects = {file: output for file, (_, output) in built.items()}
        file = pathlib.Path("map/formats/tiled/objects.c")
        call = "void planted(Tiled *tiled) { tiled_read_tilesets(tiled, NULL, NULL); }\n"
        source = self.write("planted.c", (ROOT / "src" / file).read_text() + call)
        objects[file] = self.folder / "planted.o"
        subprocess.run([*built[file][0], "-o", objects[file], "-c", source], check=True)
        self.assertEqual(
            circle_in(calls(objects)), {"map/formats/tiled/objects", "map/formats/tiled/tilesets_and_templates"}
        )

    def test_a_require_that_closes_a_circle_is_found(self):
        internal = shutil.copytree(ROOT / "lua/spar/internal", self.folder / "internal")
        self.write("internal/values.lua", 'return require("spar.internal.reply")')
        self.assertEqual(circle_in(requires(internal)), {"values", "reply"})

    def test_only_the_platform_files_include_more_than_standard_c_and_the_libraries(self):
        others = {str(file) for file, header in includes(ROOT / "src") if is_of_the_system(header)}
        self.assertIn("base/platform/posix/files.c", others)
        self.assertEqual(
            {file for file in others if not file.startswith(("base/platform/", "view/render/lettering/"))}, set()
        )
