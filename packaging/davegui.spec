"""`pyinstaller packaging/davegui.spec` builds dist/davegui/, and on macOS dist/davegui.app too."""

import platform
import runpy
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

HERE, WORK = Path(SPECPATH), Path(workpath)
ROOT = HERE.parent
VERSION = runpy.run_path(str(ROOT / "davegui" / "__init__.py"))["__version__"]
LINUX, WINDOWS, MACOS = (sys.platform == name for name in ("linux", "win32", "darwin"))

# Python's optional parts that the app never uses. Each would bring a C library with it.
UNUSED = ["ssl", "_ssl", "_hashlib", "bz2", "_bz2", "lzma", "_lzma", "_zstd", "readline", "_uuid"]
# What pypdf would use if it found it, for pictures, ciphers and fonts. The tests' own libraries bring some along.
UNUSED += ["PIL", "cryptography", "Crypto", "fontTools"]
# Reached only by optional imports, and 3 MB together.
UNUSED += ["setuptools", "typing_extensions", "pydoc", "multiprocessing"]
# The form loader could make OpenGL widgets, but no form has one.
UNUSED += ["PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets", "PySide6.QtNetwork"]
# Qt needs these and many Linux desktops lack them. The rest (fonts, D-Bus, CUPS, C++) must be the desktop's own.
BUNDLED_LIBRARIES = ["libxcb-*", "libxkbcommon*", "libffi*", "libmpdec*"]
# What the Dock takes and the Finder offers to open. "Alternate": davegui never becomes the Mac's program for them all.
DOCUMENTS = [
    {"CFBundleTypeName": name, "CFBundleTypeRole": role, "LSItemContentTypes": [kind], "LSHandlerRank": "Alternate"}
    for name, role, kind in (("davegui file", "Editor", "public.json"), ("Fillable sheet", "Viewer", "com.adobe.pdf"))
]


def cleared(folder):
    """Delete the folder if it exists, and return its path."""
    shutil.rmtree(folder, ignore_errors=True)
    return folder


def staged_package():
    """Copy the package into the work folder, laid out as in the wheel, and return the copy's path.

    The bundle is built from this copy, so it holds this checkout however davegui is installed, if at all.
    """
    package = cleared(WORK / "source") / "davegui"
    for name, target in (("davegui", package), ("ui", package / "ui"), ("resources", package / "resources")):
        shutil.copytree(ROOT / name, target, ignore=shutil.ignore_patterns("__pycache__"))
    return package


def analyse(package):
    """Return PyInstaller's list of what to bundle, without the files that the app never uses."""
    files = [path.relative_to(package.parent) for path in sorted(package.rglob("*")) if path.is_file()]
    found = Analysis(
        [str(package / "__main__.py")],
        pathex=[str(package.parent)],
        # Every module, because pages and widgets are imported by name.
        hiddenimports=[
            ".".join(path.with_suffix("").parts).removesuffix(".__init__")
            for path in files
            if path.suffix == ".py" and path.stem != "__main__"
        ],
        datas=[(str(package.parent / path), str(path.parent)) for path in files if path.suffix != ".py"],
        hookspath=[str(HERE / "hooks")],
        excludes=UNUSED,
    )
    # The app is in English, and draws without OpenGL.
    found.datas = [entry for entry in found.datas if "translations" not in Path(entry[0]).parts]
    found.binaries = [entry for entry in found.binaries if Path(entry[0]).name != "opengl32sw.dll"]
    if LINUX:
        found.exclude_system_libraries(BUNDLED_LIBRARIES)
    return found


def gather_licences(binaries):
    """Gather the licences of everything in the bundle into one folder, and return that folder."""
    folder = shutil.copytree(HERE / "notices", cleared(WORK / "licences"))
    readme = folder / "README.txt"
    versions = {"version": VERSION, "qt": metadata.version("shiboken6"), "python": platform.python_version()}
    readme.write_text(readme.read_text("utf-8").format(**versions), "utf-8")
    homes = (sysconfig.get_path("stdlib"), sys.base_prefix)
    texts = {"Python": [path for home in homes for path in Path(home).glob("LICENSE*")]}
    libraries = ("msgspec", "platformdirs", "pypdf", "charset-normalizer", "XlsxWriter")
    libraries += ("markdown-it-py", "mdurl", "xlrd")
    for name in (*libraries, "pyinstaller"):
        texts[name] = [file.locate() for file in metadata.files(name) if file.name.startswith(("LICENSE", "COPYING"))]
    for name, paths in texts.items():
        if not paths:
            raise SystemExit(f"The licence of {name} is not installed here, and the bundle must carry it.")
        shutil.copyfile(paths[0], folder / f"{name}.txt")
    if shutil.which("dpkg-query"):
        carried = [f"*/{name}" for name, _, _ in binaries if any(map(Path(name).match, BUNDLED_LIBRARIES))]
        owners = subprocess.run(["dpkg-query", "--search", *carried], capture_output=True, text=True).stdout
        for package in {line.split(":")[0] for line in owners.splitlines()}:
            if (text := Path("/usr/share/doc", package, "copyright")).exists():
                shutil.copyfile(text, folder / f"{package}.txt")
    return folder


def icon(suffix):
    """Draw the app's icon as an .ico or .icns file, and return its path."""
    target = str(WORK / f"davegui{suffix}")
    # In a process of its own: Qt loaded into PyInstaller's would change where it looks for libraries.
    subprocess.run([sys.executable, HERE / "icon.py", ROOT / "resources" / "icons" / "davegui.svg", target], check=True)
    return target


def windows_details():
    """Return the icon and version options of a Windows program."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*(int(part) for part in VERSION.split(".") if part.isdigit()), 0, 0, 0)[:4]
    words = {"ProductName": "davegui", "FileDescription": "davegui", "ProductVersion": VERSION, "FileVersion": VERSION}
    english = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    languages = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    version = info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([english]), languages])
    return {"icon": icon(".ico"), "version": version}


analysis = analyse(staged_package())
licences = gather_licences(analysis.binaries)
modules = PYZ(analysis.pure)
options = {"exclude_binaries": True, "upx": False} | (windows_details() if WINDOWS else {})
programs = [EXE(modules, analysis.scripts, name="davegui", console=LINUX, **options)]
if WINDOWS:
    programs.append(EXE(modules, analysis.scripts, name="davegui-console", console=True, **options))
collected = COLLECT(*programs, analysis.binaries, analysis.datas, name="davegui", upx=False)

bundle = Path(DISTPATH, "davegui")
shutil.copytree(licences, bundle / "licences")
if WINDOWS:
    # A Windows program either has a console or cannot print. A click starts davegui.exe; a prompt tries .com first.
    (bundle / "davegui-console.exe").rename(bundle / "davegui.com")
if LINUX:
    for path in (*(HERE / "linux").iterdir(), ROOT / "resources" / "icons" / "davegui.svg"):
        shutil.copy(path, bundle)
    # Python's own libraries only: Qt's are stripped already, and strip can break a library that a wheel has patched.
    pythons = [*bundle.glob("_internal/libpython*"), *bundle.glob("_internal/**/lib-dynload/*.so")]
    subprocess.run(["strip", "--strip-unneeded", *pythons], check=True)
if MACOS:
    BUNDLE(
        collected,
        Tree(str(licences), prefix="licences"),
        name="davegui.app",
        icon=icon(".icns"),
        version=VERSION,
        bundle_identifier="davegui",
        info_plist={
            "CFBundleVersion": VERSION,
            "NSPrincipalClass": "NSApplication",
            "CFBundleDocumentTypes": DOCUMENTS,
        },
    )
