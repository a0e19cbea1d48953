//! Programs, libraries, objects and archives whose bundles grow.

use crate::{COMPRESS, HIP, Project, assert_has, assert_more};

fn compiled() -> (Project, Vec<usize>) {
    let project = Project::new();
    project.sh(&format!("{HIP} {COMPRESS} -c one.hip two.hip; clang one.o two.o main.o runtime.o -o plain"));
    let pairs = project.registered_pairs("./plain");
    (project, pairs)
}

#[test]
fn the_loader_and_the_tools_find_bundles_that_moved() {
    let (project, plain) = compiled();
    for (flags, is_library) in [
        ("-no-pie", false),
        ("-fuse-ld=lld -Wl,-z,pack-relative-relocs", false),
        ("-shared", true),
        ("-shared -fuse-ld=lld", true),
    ] {
        let (rest, run) = match is_library {
            true => ("", "clang main.o ./file -o program; ./program"),
            false => ("main.o", "./file"),
        };
        project.sh(&format!("clang {flags} one.o two.o runtime.o {rest} -o old; wavesat opt old -o file"));
        assert!(project.read("file").len() > project.read("old").len(), "{flags}");
        let pairs = project.registered_pairs(run);
        assert_more(&pairs, &plain);
        project.sh("wavesat check old file; llvm-readelf --all file; llvm-objcopy --dump-section .hip_fatbin=section file copy");
        let mut expected = project.read("registered.0");
        expected.resize(expected.len().next_multiple_of(4096), 0);
        assert!(project.read("section") == [expected, project.read("registered.1")].concat(), "{flags}");
        for strip in ["strip", "llvm-strip"] {
            assert_eq!(
                project.registered_pairs(&format!("{strip} copy -o file; {run}")),
                pairs,
                "{flags}: {strip}"
            );
        }
    }
}

#[test]
fn objects_and_archives_still_link() {
    let (project, plain) = compiled();
    project.sh("mkdir in; llvm-ar rc in/libtiles.a one.o two.o runtime.o; ld.lld -r one.o two.o -o in/both.o
         cp main.o tile.h in; cp plain in/program");
    assert_has(&project.sh("wavesat batch in --out out"), "3 files, 12 functions");
    for inputs in ["out/libtiles.a", "-fuse-ld=lld out/libtiles.a", "out/both.o runtime.o"] {
        assert_more(
            &project.registered_pairs(&format!("clang main.o {inputs} -o program; ./program")),
            &plain,
        );
    }
    assert_more(&project.registered_pairs("out/program"), &plain);
    project.sh("wavesat check in/libtiles.a out/libtiles.a; wavesat check in/both.o out/both.o");
    assert_has(
        &project.sh("wavesat explain in/libtiles.a --mcpu gfx1100 --function 'tile<3>'"),
        "two.o: gfx1100: ",
    );
    assert_has(&project.attempt("wavesat lint out --allow warnings").stdout, "0 findings in 3 files");
}

#[test]
fn check_sees_a_change_to_the_host_or_to_one_kernel() {
    let (project, _) = compiled();
    let refuses = |edit: &str, cause: &str| {
        let finished = project.attempt(&format!("{edit}; wavesat check plain other"));
        assert_eq!(finished.code, Some(1));
        assert_has(&finished.stderr, cause);
    };
    refuses("wavesat opt plain -o other; echo >> other", "differ outside their device code");
    let relink = format!("{HIP} {COMPRESS} -c two.hip; clang one.o two.o main.o runtime.o -o other");
    refuses(&format!("sed -i 's/] += a/] -= a/' tile.h; {relink}"), "bundle 2: gfx1100: at _Z4tileILi3E");
}

#[test]
fn a_file_without_finished_device_code_says_so() {
    let project = Project::new();
    let without = project.attempt("wavesat opt main.o -o out.o");
    assert_eq!(without.code, Some(1));
    assert_has(&without.stderr, "no device code");
    for driver in ["--no-offload-new-driver", "--offload-new-driver"] {
        let finished =
            project.attempt(&format!("{HIP} {driver} -fgpu-rdc -c one.hip; wavesat opt one.o -o out.o"));
        assert_has(&finished.stderr, "not linked yet");
        finished.success();
        assert!(project.read("out.o") == project.read("one.o"));
    }
}
