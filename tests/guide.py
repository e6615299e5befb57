"""Follows a guide in docs/guides as a reader would, for the tests of the guides and for their pictures.

A guide's fenced blocks are its steps:

    sh         commands. They must succeed, unless the block ends with the comment `# this fails`
    text       lines that the last commands printed, in order. `...` stands for whatever is left out
    diff       an edit: `--- FILE`, then the old lines after `-` and the new ones after `+`
    lua, xml   a whole file, which the comment in its first line names
"""

import csv
import re
import shlex
import subprocess

from harness import ROOT, SPAR, environment

GUIDES = ROOT / "docs" / "guides"
STEP = re.compile(r"(?ms)^```(\w*)\n(.*?)^```|^!\[[^\]]*\]\(\.\./pictures/([^)]*)\)")


def run_commands(script, folder):
    """`spar` is the real one, whose window closes by itself. Errors are part of the output."""
    window = f'SDL_VIDEODRIVER=dummy {shlex.quote(SPAR)} "$@" --seconds 0.3'
    choose = f'case "$*" in *--verify*|*--gif*) ;; play|play\\ *|replay*) {window}; return;; esac'
    spar = f'spar() {{ {choose}; {shlex.quote(SPAR)} "$@"; }}'
    command = ["bash", "-e", "-c", f"exec 2>&1\n{spar}\n{script}"]
    return subprocess.run(command, cwd=folder, env=environment(), stdout=subprocess.PIPE, text=True)


def is_quoted_from(quotation, output):
    lines = (".*".join(map(re.escape, line.split("..."))) + "\n" for line in quotation.splitlines())
    pattern = "".join("(?:.*\n)*" if line == ".*\n" else line for line in lines)
    return re.search(f"(?m)^{pattern}", output) is not None


class Reader:
    """Takes a guide's steps in `folder`, and can stop on the way."""

    def __init__(self, name, folder):
        self.text = (GUIDES / f"{name}.md").read_text()
        self.steps = STEP.finditer(self.text)
        self.folder = folder
        self.project = folder / re.search(r"(?m)^spar new (\S+)$", self.text)[1]
        self.output = ""  # of the last block of commands
        self.playing = None  # the arguments of the last `spar play`

    def follow(self, through=None):
        """Goes on to the end, or through the next block that contains this text, or to the picture of this name."""
        for step in self.steps:
            if not step[3]:
                self.take(step[1], step[2])
            if through and through in step[0]:
                return self
        assert not through, f"no further step has {through!r}"
        return self

    def take(self, language, block):
        {"sh": self.run, "text": self.compare, "diff": self.edit, "lua": self.save, "xml": self.save}[language](block)

    def run(self, script):
        result = run_commands(script, self.project if self.project.exists() else self.folder)
        assert result.returncode == (1 if script.endswith("# this fails\n") else 0), script + result.stdout
        self.output = result.stdout
        for arguments in re.findall(r"(?m)^spar play(.*)", script):
            self.playing = shlex.split(arguments, comments=True)

    def compare(self, quotation):
        assert is_quoted_from(quotation, self.output), f"the guide quotes\n{quotation}but spar printed\n{self.output}"

    def edit(self, diff):
        name, *lines = diff.splitlines(keepends=True)
        path = self.project / name.removeprefix("--- ").strip()
        assert all(line[0] in "-+" for line in lines), diff
        old, new = ("".join(line[1:] for line in lines if line[0] == sign) for sign in "-+")
        assert path.read_text().count(old) == 1, f"{path.name} should have this once:\n{old}"
        path.write_text(path.read_text().replace(old, new))

    def retype(self, sheet, name, column, value):
        """What a reader does in a spreadsheet."""
        path = self.project / f"sheets/{sheet}.csv"
        rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
        next(row for row in rows if row["id"] == name)[column] = value
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])

    def save(self, content):
        path = self.project / re.match(r"(?:--|<!--) (\S+)", content)[1]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content)
