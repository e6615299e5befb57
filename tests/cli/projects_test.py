"""The games in tests/projects share no robot with spar. Each must load cleanly and pass its own tests."""

import shutil

from harness import ROOT, Case


class Projects(Case):
    def test_each_passes_its_own_tests(self):
        projects = sorted(path for path in (ROOT / "tests/projects").iterdir() if path.is_dir())
        self.assertTrue(projects)
        for project in projects:
            with self.subTest(project.name):
                copy = shutil.copytree(project, self.folder / project.name)
                self.assertEqual(self.spar("check", cwd=copy).stderr, "")
                self.assertRegex(self.spar("test", cwd=copy).stdout, r"\b[1-9]\d* passed, 0 failed")
