"""Follows docs/building.md as a user would, with the packages that `./dev package` wrote."""

import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from docs import sample
from harness import BUILD, ROOT, Case, run

HERE = Path(__file__).resolve().parent
TRIAGE = ROOT / "examples/triage"
CROSS = f"-DCMAKE_TOOLCHAIN_FILE={HERE / 'aarch64.cmake'}"
DECODED = "bug, high priority, 90% sure: Login fails"
PROJECT = sample("building.md", "find_package")
FIND = "find_package(Proviso REQUIRED)\n"
GENERATING = "Compiling contracts"

scratch = tempfile.TemporaryDirectory(prefix="proviso builds ")
PREFIX = Path(scratch.name) / "moved here"
CHECKOUT = Path(scratch.name) / "a checkout"
WITH_TARBALL = os.environ | {
    "PATH": f"{PREFIX / 'bin'}:{os.environ['PATH']}",
    "PKG_CONFIG_PATH": str(PREFIX / "lib/pkgconfig"),
}


def package(pattern):
    (found,) = (BUILD / "packages").glob(pattern)
    return found


def setUpModule():
    os.environ["CMAKE_BUILD_PARALLEL_LEVEL"] = str(os.cpu_count())
    run("tar", "-xf", package("*.tar.gz"), "-C", scratch.name)
    next(Path(scratch.name).iterdir()).rename(PREFIX)

    for name in run("git", "ls-files", "-zco", "--exclude-standard", cwd=ROOT).stdout.split("\0"):
        if (ROOT / name).is_file():
            (CHECKOUT / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, CHECKOUT / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in ["init", "-b", "main"], ["add", "."], [*author, "commit", "-m", "Copy the working tree"]:
        run("git", *command, cwd=CHECKOUT)


def tearDownModule():
    scratch.cleanup()


class Project(Case):
    """A copy of examples/triage."""

    env = WITH_TARBALL

    def setUp(self):
        super().setUp()
        shutil.copytree(TRIAGE, self.folder, dirs_exist_ok=True)

    def do(self, *command, **options):
        done = run(*command, cwd=self.folder, env=self.env, **options)
        return done.stdout + done.stderr

    def configure(self, *options, generator="Ninja", **others):
        return self.do("cmake", "-B", "build", "-G", generator, *options, **others)

    def build(self, **options):
        return self.do("cmake", "--build", "build", **options)

    def decodes(self, *program):
        self.assertIn(DECODED, self.do(*program))

    def builds_for_arm(self, *options, **others):
        self.configure(CROSS, *options, **others)
        self.build()
        self.decodes("qemu-aarch64", "build/triage")

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        self.assertIn(old, text)
        self.write(name, text.replace(old, new))

    def import_a_type(self):
        self.write("some types/size.yaml", "types:\n  short: {type: string, max_length: 200}\n")
        self.edit("ticket.yaml", "{type: string, max_length: 200}", "short")
        self.edit("ticket.yaml", "fields:", "import: [some types/size.yaml]\nfields:")

    def first_project(self):
        self.assertIn("bug (90% sure): Login fails", self.do("sh", "-ec", sample("building.md", "proviso init")))


class Packages(Project):
    def test_the_page_quotes_the_example(self):
        self.assertEqual(PROJECT, (TRIAGE / "CMakeLists.txt").read_text())
        self.assertEqual(sample("building.md", "LDLIBS"), (TRIAGE / "Makefile").read_text())
        self.assertEqual(sample("building.md", "custom_target"), (TRIAGE / "meson.build").read_text())

    def test_deb(self):
        deb = package("*.deb")
        self.assertIn("libyaml", self.do("dpkg-deb", "--field", deb, "Depends"))
        if os.environ.get("INSTALL_DEB"):
            as_root = ["sudo"] if os.geteuid() else []
            self.assertIsNone(shutil.which("proviso"), "a Proviso is installed already")
            self.addCleanup(run, *as_root, "dpkg", "--purge", "proviso")
            self.do(*as_root, "apt-get", "install", "-y", "-o", "DPkg::Lock::Timeout=300", deb)
            self.env = os.environ
        else:
            self.do("dpkg-deb", "--extract", deb, "root")
            self.env = os.environ | {"PATH": f"{self.folder / 'root/usr/bin'}:{os.environ['PATH']}"}
        self.first_project()

    def test_moved_tarball(self):
        self.first_project()
        self.assertIn(str(PREFIX), (self.folder / "ticket/build/CMakeCache.txt").read_text())

    def test_man_page_completions_and_schema(self):
        page = PREFIX / "share/man/man1/proviso.1"
        self.assertEqual(self.do("mandoc", "-Tlint", "-Werror", page), "")
        self.assertIn("leaves out the fast path", self.do("mandoc", "-Tascii", "-Owidth=200", page))
        self.do("zsh", "-n", PREFIX / "share/zsh/vendor-completions/_proviso")
        self.do("bash", PREFIX / "share/bash-completion/completions/proviso")
        self.assertIn("properties", json.loads((PREFIX / "share/proviso/contract.schema.json").read_text()))

    def test_make_and_meson_follow_an_import(self):
        self.import_a_type()
        self.edit("Makefile", "main.o ticket.pv.o", "main.o ticket.pv.o size.pv.o")
        self.edit("Makefile", "main.o: ticket.pv.h", "main.o: ticket.pv.h\nsize.pv.c: ticket.pv.c")
        self.edit("meson.build", "'ticket.pv.c'", "'ticket.pv.c', 'size.pv.h', 'size.pv.c'")
        self.do("meson", "setup", "build", "--buildtype=plain")
        for build, program in (["ninja", "-C", "build"], "build/triage"), (["make", "CFLAGS="], "./triage"):
            self.do(*build)
            self.decodes(program)
            self.edit("some types/size.yaml", "200", "5")
            self.do(*build)
            self.assertNotIn(DECODED, self.do(program))
            self.edit("some types/size.yaml", "5", "200")

    def test_make(self):
        self.do("make")
        self.decodes("./triage")
        self.do("make", "--question")
        (self.folder / "ticket.yaml").touch()
        self.do("make", "--question", status=[1])

    def test_meson(self):
        self.do("meson", "setup", "build")
        self.do("ninja", "-C", "build")
        self.decodes("build/triage")
        self.assertIn("no work to do", self.do("ninja", "-C", "build"))

    def test_no_build_system(self):
        self.do("sh", "-ec", sample("building.md", "proviso runtime").replace("-O2", "-O0"))
        self.decodes("./triage")

    def test_cross_compiling_with_the_build_machines_package(self):
        self.builds_for_arm()

    def test_curl(self):
        self.write("transport.c", '#include "proviso_curl.h"\n')
        self.edit("CMakeLists.txt", "REQUIRED", "REQUIRED COMPONENTS curl")
        self.edit("CMakeLists.txt", "main.c)", "main.c transport.c)\ntarget_link_libraries(triage Proviso::curl)")
        self.assertIn("no Proviso::curl", self.configure("-DCMAKE_DISABLE_FIND_PACKAGE_CURL=ON", status=[1]))
        self.configure("-DCMAKE_DISABLE_FIND_PACKAGE_CURL=OFF")
        self.build()
        self.assertRegex(self.do("pkg-config", "--libs", "proviso-curl"), "-lproviso_curl .*-lproviso .*-lcurl")


class Generate(Project):
    def regenerates_only_when_needed(self, generator):
        self.import_a_type()
        self.edit("main.c", "    return 0;", '    printf("memory %d\\n", (int)TICKET_MEMORY);\n    return 0;')
        compiler = Path(shutil.copy(PREFIX / "bin/proviso", self.folder))
        self.configure(f"-DPROVISO_EXECUTABLE={compiler}", generator=generator)
        self.assertEqual(self.build().count(GENERATING), 1)
        before = self.do("build/triage")
        self.assertIn(DECODED, before)

        self.configure(generator=generator)
        self.assertNotRegex(self.build(), f"{GENERATING}|Building")
        (self.folder / "main.c").touch()
        self.assertNotIn(GENERATING, self.build())
        for path in self.folder / "ticket.yaml", compiler:
            path.touch()
            self.assertEqual(self.build().count(GENERATING), 1)

        # One build must be enough for main.c to see the new header.
        self.edit("some types/size.yaml", "200", "300")
        self.assertEqual(self.build().count(GENERATING), 1)
        self.assertEqual(int(self.do("build/triage").split()[-1]), int(before.split()[-1]) + 400)
        self.assertNotRegex(self.build(), f"{GENERATING}|Building")

        self.edit("ticket.yaml", "contract: ticket", "contract: renamed")
        self.assertIn("ticket.pv.h", self.build(status=[1, 2]))

    def test_ninja(self):
        self.regenerates_only_when_needed("Ninja")

    def test_make(self):
        self.regenerates_only_when_needed("Unix Makefiles")

    def test_shared_library_of_two_versions_from_another_folder_for_c_plus_plus(self):
        self.write("library/CMakeLists.txt", "add_library(decoders SHARED)\n")
        self.write(
            "main.cpp",
            '#include "ticket.pv.h"\n#include "old_ticket.pv.h"\n'
            "int main() { return ticket_memory(0) != old_ticket_memory(0) || !pv_has_value(PV_OK); }\n",
        )
        self.write(
            "CMakeLists.txt",
            f"cmake_minimum_required(VERSION 3.20)\nproject(triage CXX)\n{FIND}{FIND}add_subdirectory(library)\n"
            "proviso_generate(TARGET decoders CONTRACTS ticket.yaml)\n"
            "proviso_generate(TARGET decoders CONTRACTS ticket.yaml PREFIX old_ OPTIMIZE size OPTIONS --report)\n"
            "add_executable(triage main.cpp)\ntarget_link_libraries(triage decoders)\n",
        )
        self.configure(generator="Unix Makefiles")
        self.assertIn("memory for any reply", self.build())
        self.do("build/triage")


class Source(Project):
    env = os.environ

    def add_subdirectory(self):
        (self.folder / "proviso").symlink_to(CHECKOUT)
        self.edit("CMakeLists.txt", FIND, "add_subdirectory(proviso)\n")

    def test_fetch_content(self):
        self.edit("CMakeLists.txt", FIND, sample("building.md", "FetchContent_Declare"))
        self.configure(f"-DPROVISO_URL={CHECKOUT.as_uri()}")
        self.build()
        self.decodes("build/triage")
        self.assertIn("no work to do", self.build())
        self.do("cmake", "--install", "build", "--prefix", "installed")
        self.assertFalse((self.folder / "installed").exists())

    def test_cross_compiling_builds_a_compiler_and_passes_over_the_targets(self):
        self.add_subdirectory()
        self.write("other.c", '#include <stdio.h>\nint main(void) { return puts("proviso 0.0.0") < 0; }\n')
        (self.folder / "sysroot/bin").mkdir(parents=True)
        self.do("aarch64-linux-gnu-gcc", "-static", "other.c", "-o", "sysroot/bin/proviso")
        self.env = os.environ | {"PATH": f"{self.folder / 'sysroot/bin'}:{os.environ['PATH']}"}
        self.env["CC"] = "aarch64-linux-gnu-gcc"
        self.builds_for_arm("-DPROVISO_HOST_OPTIONS=-DCMAKE_BUILD_TYPE=None")
        self.assertNotIn(GENERATING, self.build())

    def test_a_wrong_compiler_is_refused(self):
        self.add_subdirectory()
        self.assertIn("PROVISO_EXECUTABLE must be", self.configure("-DPROVISO_EXECUTABLE=/bin/true", status=[1]))

    def test_the_runtime_alone(self):
        self.env = os.environ | {"PKG_CONFIG_LIBDIR": "/nonexistent"}
        alone = ["-DPROVISO_BUILD_COMPILER=OFF", "-DCMAKE_DISABLE_FIND_PACKAGE_CURL=ON", "-DCMAKE_BUILD_TYPE=None"]
        self.configure("-S", CHECKOUT, *alone)
        self.build()
        self.assertNotRegex((self.folder / "build/CMakeCache.txt").read_text(), "(?i)re2c|yaml|cjson")
        self.do("cmake", "--install", "build", "--prefix", "runtime")
        self.assertFalse((self.folder / "runtime/bin").exists())

        shutil.rmtree(self.folder / "build")
        runtime = f"-DCMAKE_PREFIX_PATH={self.folder / 'runtime'}"
        self.assertIn("set PROVISO_EXECUTABLE", " ".join(self.configure(runtime, status=[1]).split()))
        self.configure(f"-DPROVISO_EXECUTABLE={PREFIX / 'bin/proviso'}")
        self.build()
        self.decodes("build/triage")


class StandInsForSdks(Project):
    def builds_under(self, sdk, before="", after=""):
        (self.folder / "proviso").symlink_to(CHECKOUT)
        head = f"cmake_minimum_required(VERSION 3.20)\n{before}project(triage C)\n"
        self.write("CMakeLists.txt", f'{head}include("{HERE / sdk}")\n{after}')
        self.builds_for_arm("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", f"-DEXTRA_ZEPHYR_MODULES={CHECKOUT}")
        commands = json.loads((self.folder / "build/compile_commands.json").read_text())
        (runtime,) = [entry["command"] for entry in commands if entry["file"].endswith("proviso.c")]
        self.assertIn("-DFROM_THE_SDK", runtime)
        self.assertEqual(list(self.folder.glob("build/**/host/CMakeCache.txt")), [])

    def test_esp_idf(self):
        self.write("main/CMakeLists.txt", sample("building.md", "idf_component_register"))
        for name in "main.c", "ticket.yaml":
            shutil.move(self.folder / name, self.folder / "main")
        self.builds_under("esp-idf.cmake", before=sample("building.md", "EXTRA_COMPONENT_DIRS"))

    def test_zephyr(self):
        self.builds_under("zephyr.cmake", after=sample("building.md", "TARGET app"))


if __name__ == "__main__":
    unittest.main()
