"""Names in other scripts, as screenshots show them."""

import subprocess

from harness import Case, scenario

# The words of a pair differ only at their ends, and are equally wide. As boxes they would look the same.
LEFT_TO_RIGHT = [("さむらいの剣", "さむらいの弓"), ("这个战士们", "这个战士说"), ("우리의궁수", "우리의궁전")]
RIGHT_TO_LEFT = [("ששששששםס", "ששששששסם"), ("ششششششب", "ششششششت")]
LABELS = """local words = {{ {} }}
    world:spawn(spar.robot {{ name = "r" }})
    for row, word in ipairs(words) do
      world:draw_label({{ x = 0, y = row * 0.5 - 3.5 }}, word, {{ group = "g" }})
    end
    world:wait(1)"""


def labelled(words):
    return scenario(LABELS.format(", ".join(f'"{word}"' for word in words)))


def differences(one, other, width):
    """For each band of rows in which two pictures of RGBA differ, the first and last column that does."""
    bands, last = [], -9
    for y, at in enumerate(range(0, len(one), width * 4)):
        a, b = one[at : at + width * 4], other[at : at + width * 4]
        if a != b:
            bands += [[]] * (y - last > 8)
            bands[-1] += [x for x in range(width) if a[4 * x : 4 * x + 4] != b[4 * x : 4 * x + 4]]
            last = y
    return [(min(band), max(band)) for band in bands]


def ends_of_words(picture_of, width=1280):
    """On which side of the middle the words of each pair differ."""
    pictures = [picture_of(labelled(words)) for words in zip(*LEFT_TO_RIGHT, *RIGHT_TO_LEFT, strict=True)]
    bands = differences(*pictures, width)
    return ["right" if low > width / 2 else "left" if high < width / 2 else "both" for low, high in bands]


ENDS = ["right"] * len(LEFT_TO_RIGHT) + ["left"] * len(RIGHT_TO_LEFT)


class Lettering(Case):
    def picture_of(self, script):
        result = self.spar("run", self.write("s.lua", script), "--seconds", 0.1, "--screenshot", "a.png")
        self.assertEqual(result.stderr, "")
        return subprocess.check_output(["convert", self.folder / "a.png", "-depth", "8", "rgba:-"])

    def test_each_script_has_its_own_letters_and_direction(self):
        self.assertEqual(ends_of_words(self.picture_of), ENDS)

    def test_a_byte_that_is_not_utf8_spoils_only_itself(self):
        self.assertEqual(self.picture_of(labelled(["剣\\255弓"])), self.picture_of(labelled(["剣?弓"])))
