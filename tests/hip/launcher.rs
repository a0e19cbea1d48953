//! `wavesat cc`, and the same builds rewritten afterwards.

use crate::{COMPRESS, HIP, Project, assert_has, assert_more};

fn gains_both_ways(mode: &str) {
    let project = Project::new();
    let build = |launcher: &str, program: &str| {
        project.sh(&format!(
            "{launcher} {HIP} {mode} -c one.hip two.hip
             {launcher} {HIP} {mode} --hip-link -no-hip-rt one.o two.o main.o runtime.o -o {program}"
        ));
        project.registered_pairs(&format!("./{program}"))
    };
    let (plain, launched) = (build("", "plain"), build("wavesat cc", "launched"));
    assert_more(&launched, &plain);
    assert_has(&project.sh("wavesat opt plain -o rewritten"), "gfx942");
    assert_eq!(project.registered_pairs("./rewritten"), launched);
    assert_has(&project.sh("wavesat check plain rewritten"), "equivalent: 4 functions");
}

#[test]
fn the_old_driver() {
    gains_both_ways("--no-offload-new-driver");
}

#[test]
fn the_new_driver() {
    gains_both_ways("--offload-new-driver");
}

#[test]
fn relocatable_device_code() {
    gains_both_ways("--no-offload-new-driver -fgpu-rdc");
}

#[test]
fn relocatable_device_code_in_the_new_driver() {
    gains_both_ways("--offload-new-driver -fgpu-rdc");
}

#[test]
fn compressed_bundles() {
    gains_both_ways(COMPRESS);
}

#[test]
fn a_parallel_build_by_cmake() {
    let project = Project::new();
    let build = |launcher: &str| {
        project.sh(&format!(
            "cmake -S . -B build -DCMAKE_C_COMPILER=clang -DCMAKE_HIP_COMPILER=clang++ \
                -DCMAKE_HIP_COMPILER_ROCM_ROOT=\"$PWD/rocm\" -DCMAKE_HIP_ARCHITECTURES=gfx1100 \
                -DCMAKE_HIP_FLAGS='-O3 -nogpulib -nogpuinc' -DCMAKE_HIP_COMPILER_LAUNCHER='{launcher}'
             cmake --build build --clean-first -j 4"
        ));
        project.registered_pairs("build/program")
    };
    assert_more(&build("wavesat;cc"), &build(""));
}

#[test]
fn the_compilers_status_and_messages_are_kept() {
    let project = Project::new();
    project.sh("echo 'int broken = ;' > broken.hip");
    for command in [
        &format!("{HIP} -c broken.hip"),
        "clang -fuse-ld=lld main.o",
        "clang --version",
        "sh -c 'echo \"$0 $1\"; exit 7' -j --help",
    ] {
        let [plain, launched] =
            ["", "wavesat cc"].map(|launcher| project.attempt(&format!("{launcher} {command}")));
        assert_eq!(
            (launched.code, launched.stdout, launched.stderr),
            (plain.code, plain.stdout, plain.stderr)
        );
    }
    assert_eq!(project.attempt("wavesat cc no-such-compiler").code, Some(127));
    assert_eq!(project.attempt("wavesat cc sh -c 'kill -9 $$'").code, Some(137));
    assert_eq!(project.sh("mkdir tmp; TMPDIR=tmp wavesat cc true; ls -A tmp"), "");
}

#[test]
fn what_cannot_be_optimized_is_left_with_one_warning() {
    let project = Project::new();
    let compile = format!("{HIP} --offload-device-only -c one.hip -o one.hipfb");
    project.sh(&compile);
    let plain = project.pairs_in("one.hipfb");
    for (settings, more, cause, gains) in [
        ("", "--offload-arch=gfx803 --offload-arch=gfx802", "unknown target", true),
        ("WAVESAT_FLAGS=--wrong", "", "WAVESAT_FLAGS is wrong", false),
        ("WAVESAT_FLAGS='--llvm-mc /no/such/program'", "", "cannot run", false),
    ] {
        let finished = project.attempt(&format!("{settings} wavesat cc {compile} {more}"));
        assert_eq!((finished.code, finished.stderr.lines().count()), (Some(0), 1), "{}", finished.stderr);
        assert_has(&finished.stderr, cause);
        assert_eq!(project.pairs_in("one.hipfb") > plain, gains, "{settings}");
    }
    for flags in ["--mcpu gfx942", "--skip \"tile<4>\" -O1 -j 1"] {
        project.sh(&format!("WAVESAT_FLAGS='{flags}' wavesat cc wavesat cc {compile}"));
        assert_eq!(project.pairs_in("one.hipfb"), plain);
    }
}
