"""Follows a guide of docs/guides as its reader would: block by block, in an empty folder.

- Python blocks share one namespace, and echo a bare expression as Python's prompt does.
- An sh block runs in a shell that has the command.
- A cpp or cmake block is saved under the name in its first line.
- A text block is what the block before it prints to stdout. Without one, Python must print nothing, and the stdout of
  a shell is not compared, since a compiler's depends on the machine.
"""

import ast
import contextlib
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import warnings

import pytest
from routes import BUILD, ROOT, need_command

PAGES = ROOT / "docs" / "guides"
OPTIONAL_LIBRARIES = {"itk", "monai", "nibabel", "pandas", "torch"}
# The package runs its own command if it has one, and else the one on the PATH.
COMMAND = f'gpudistance() {{ {shlex.quote(sys.executable)} -m gpudistance "$@"; }}\n'


class Guide:
    def __init__(self, name, folder):
        self.text = (PAGES / f"{name}.md").read_text(encoding="utf-8")
        self.blocks = re.findall(r"^```(\w+)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", self.text, re.DOTALL | re.M)
        self.folder, self.prefix = folder / "reader", folder / "prefix"
        self.folder.mkdir()
        self.done = 0
        self.names = {}
        self.stderr = ""

    def follow(self, until=None):
        """Runs the blocks that have not run yet, up to the first that has these words, and gives Python's names."""
        last = next(at for at, block in enumerate(self.blocks) if until in block[1]) if until else len(self.blocks) - 1
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self.folder)
            while self.done <= last:
                language, code, shown = self.blocks[self.done]
                if language == "sh" or "gpudistance.compare(" in code:
                    need_command(patch)
                run = {"python": self.run_python, "sh": self.run_shell, "cpp": self.save, "cmake": self.save}[language]
                printed = run(code)
                if shown or language == "python":
                    assert printed == shown, f"this block:\n{code}\nnow prints:\n{printed}"
                self.done += 1
        return self.names

    def run_python(self, code):
        for library in OPTIONAL_LIBRARIES.intersection(re.findall(r"\w+", " ".join(re.findall(".*import.*", code)))):
            pytest.importorskip(library)
        with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings():
            warnings.simplefilter("error", RuntimeWarning)
            exec(compile(ast.Interactive(ast.parse(code).body), "<guide>", "single"), self.names)
        return printed.getvalue()

    def run_shell(self, code):
        if "$PREFIX" in code:
            self.install()
        environment = {**os.environ, "PREFIX": str(self.prefix), "CMAKE_GENERATOR": "Ninja"}
        done = subprocess.run(["sh", "-ec", COMMAND + code], capture_output=True, text=True, env=environment)
        assert done.returncode == 0 and "gpudistance: warning" not in done.stderr, done.stdout + done.stderr
        self.stderr += done.stderr
        return done.stdout

    def save(self, code):
        (self.folder / code.split()[1]).write_text(code, encoding="utf-8")

    def install(self):
        """A build of only some targets cannot be installed. test/install checks that a whole one can."""
        if not shutil.which("cmake") or not (BUILD / "bin" / "gpudistance").exists():
            pytest.skip("there is no build with ITK to install")
        done = subprocess.run(["cmake", "--install", BUILD, "--prefix", self.prefix], capture_output=True, text=True)
        if done.returncode != 0:
            pytest.skip(f"the build is not complete: {done.stderr}")
