"""The C# binding, under Mono and .NET."""

import re
import shutil

from harness import ROOT
from installed import BUILD, Installed
from shipped import hash_of

DOTNET = BUILD / "dotnet/lib/dotnet/dotnet"
PROJECT = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
  <OutputType>Exe</OutputType><TargetFramework>net8.0</TargetFramework><UseAppHost>false</UseAppHost>
  <TreatWarningsAsErrors>true</TreatWarningsAsErrors><InvariantGlobalization>true</InvariantGlobalization>
</PropertyGroup></Project>"""
NO_PACKAGES = "<configuration><packageSources><clear /></packageSources></configuration>"


class FromCSharp(Installed):
    def run_with_mono(self, program):
        self.build(f"mcs -langversion:6 -warnaserror -out:game.exe {program} {self.bindings}/Spar.cs")
        return self.build("mono game.exe", LD_LIBRARY_PATH=str(self.libraries))

    def test_in_the_example_the_games_own_navigation_and_hits_kill_the_player(self):
        self.take_example("csharp")
        output = self.run_with_mono("Example.cs")
        self.assertGreaterEqual(sum(map(int, re.findall(r"takes (\d+) health", output))), 150)
        self.assertIn("is dead", output)

    def test_every_member_does_what_its_function_does(self):
        shutil.copy(ROOT / "tests/games/Members.cs", self.folder)
        expected = (ROOT / "tests/games/members.txt").read_text().replace("HASH", hash_of("matchup"))
        self.assertEqual(self.run_with_mono("Members.cs"), expected)

    def test_every_member_does_the_same_on_dotnet_8(self):
        shutil.copy(ROOT / "tests/games/Members.cs", self.folder)
        shutil.copy(self.bindings / "Spar.cs", self.folder)
        self.write("game.csproj", PROJECT)
        self.write("nuget.config", NO_PACKAGES)
        variables = {
            "DOTNET_CLI_HOME": str(self.folder / ".home"),
            "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
            "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
            "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
            "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
            "LD_LIBRARY_PATH": str(self.libraries),
        }
        self.build(f"{DOTNET} build --disable-build-servers --output out >&2", **variables)
        expected = (ROOT / "tests/games/members.txt").read_text().replace("HASH", hash_of("matchup"))
        self.assertEqual(self.build(f"{DOTNET} out/game.dll", **variables), expected)

    def test_a_world_outlives_the_games_mishaps(self):
        shutil.copy(ROOT / "tests/games/Mishaps.cs", self.folder)
        self.assertEqual(self.run_with_mono("Mishaps.cs"), (ROOT / "tests/games/mishaps.txt").read_text())
        self.spar("replay", "fight.spar", "--verify")
        self.take_library_that_lacks_another(".")
        self.assertIn("or else a library that it needs", self.shell("mono game.exe", status=1).stderr)
