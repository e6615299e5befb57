"""Does to spar's sheets what a lead would, in LibreOffice Calc. Debian's Python runs it, since only that has uno.

calc.py PROFILE FOLDER LANGUAGE
"""

import os
import pathlib
import subprocess
import sys
import time

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.table import TableSortField

PROFILE, FOLDER, LANGUAGE = pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2]), sys.argv[3]
IS_GERMAN = LANGUAGE == "de-DE"
FILTER = "Text - txt - csv (StarCalc)"
# Commas and UTF-8, in the user's language, and with dates detected, as Excel does.
OPENING = "44,34,76,1,,0,false,true"
SAVING = f"{59 if IS_GERMAN else 44},34,76,1,,0,false,true,true"  # each cell as it is shown
SETTINGS = f"""<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale" oor:op="fuse"><value>{LANGUAGE}</value></prop></item></oor:items>"""


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def connect(office, address):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    while office.poll() is None:
        try:
            context = resolver.resolve(f"uno:{address}StarOffice.ComponentContext")
            return context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
        except NoConnectException:
            time.sleep(0.1)
    sys.exit("LibreOffice has ended")


class Sheet:
    def __init__(self, desktop, name, opening=OPENING):
        self.address = (FOLDER / name).as_uri()
        options = properties(Hidden=True, FilterName=FILTER, FilterOptions=opening)
        self.document = desktop.loadComponentFromURL(self.address, "_blank", 0, options)
        self.cells = self.document.Sheets.getByIndex(0)
        self.used = self.cells.createCursor()
        self.used.gotoEndOfUsedArea(True)
        self.titles = self.used.DataArray[0]

    def cell(self, name, title):
        row = [row[0] for row in self.used.DataArray].index(name)
        return self.cells.getCellByPosition(self.titles.index(title), row)

    def type_in(self, name, title, text):
        self.cell(name, title).FormulaLocal = text.replace(".", ",") if IS_GERMAN else text

    def show(self, title, decimals):
        formats, locale = self.document.NumberFormats, self.document.CharLocale
        code = formats.generateFormat(0, locale, True, False, decimals, 1)
        key = formats.queryKey(code, locale, False)
        self.cells.Columns.getByIndex(self.titles.index(title)).NumberFormat = (
            key if key >= 0 else formats.addNew(code, locale)
        )

    def rearrange(self):
        """Sorts it, and adds a column of formulas and a title."""
        fields = uno.Any("[]com.sun.star.table.TableSortField", (TableSortField(Field=1, IsAscending=False),))
        self.used.sort(properties(SortFields=fields, ContainsHeader=True))
        self.cells.Columns.insertByIndex(0, 1)
        self.cells.getCellByPosition(0, 0).String = "a seventh"
        self.cells.getCellByPosition(0, 1).Formula = "=C2/7"
        self.cells.Rows.insertByIndex(0, 2)
        self.cells.getCellByPosition(0, 0).String = "Balance; week 3, früh"

    def save(self):
        self.document.storeToURL(self.address, properties(FilterName=FILTER, FilterOptions=SAVING))
        self.document.close(True)


def edit(desktop):
    robots = Sheet(desktop, "robots.csv")
    robots.type_in("oni", "body.health", "1250")
    robots.type_in("grunt", "body.speed", "3.75")
    robots.type_in("'007", "body.mass", "=90*1.1")
    robots.show("body.health", 0)
    robots.rearrange()
    robots.save()
    # Told that the file is English, it takes every number for one, and so can round them.
    actions = Sheet(desktop, "actions.csv", "44,34,76,1,,1033,false,true")
    actions.cell("hack", "startup").Value = 0.6
    actions.cell("club", "hit.damage").Formula = "=26*1.25"
    for title, decimals in (("startup", 1), ("hit.reach", 0), ("cooldown", 2), ("damage_a_second (worked out)", 0)):
        actions.show(title, decimals)
    actions.rearrange()
    actions.save()
    Sheet(desktop, "overlays.csv").save()


def main():
    (PROFILE / "user").mkdir(parents=True, exist_ok=True)
    (PROFILE / "user/registrymodifications.xcu").write_text(SETTINGS)
    address = f"pipe,name=spar{os.getpid()};urp;"
    options = ["--headless", "--norestore", f"-env:UserInstallation={PROFILE.as_uri()}", f"--accept={address}"]
    with subprocess.Popen(["soffice", *options]) as office:
        desktop = connect(office, address)
        try:
            edit(desktop)
        finally:
            desktop.terminate()


main()
