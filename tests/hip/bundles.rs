//! Offload bundles, sound and damaged.

use std::fs;

use wavesat::{Optimizer, Severity, Wave};

use crate::{HIP, Project, assert_has};

/// With `plain.hipfb`, which also has entries that wavesat passes over.
fn with_bundle(settings: &str) -> Project {
    let project = Project::new();
    let chips = ["gfx1100", "gfx1101", "gfx803", "gfx942"];
    let targets = chips.map(|chip| format!("hipv4-amdgcn-amd-amdhsa--{chip}")).join(",");
    project.sh(&format!(
        "compile='clang -O3 -nogpulib -nogpuinc --offload-device-only --no-gpu-bundle-output -c one.hip'
         for chip in gfx1100 gfx1101 gfx803; do $compile --offload-arch=$chip -o $chip; done
         $compile --offload-arch=gfx942 -emit-llvm -o gfx942
         bundle='clang-offload-bundler --type=o --targets=host-x86_64-unknown-linux-gnu,{targets} --input=/dev/null
                 --input=gfx1100 --input=gfx1101 --input=gfx803 --input=gfx942'
         $bundle --output=plain.hipfb
         {settings} $bundle --compress --output=packed.hipfb"
    ));
    project
}

#[test]
fn each_form_of_bundle_comes_back_in_that_form() {
    let project = with_bundle("COMPRESSED_BUNDLE_FORMAT_VERSION=2");
    let plain = project.read("plain.hipfb");
    // Version 1 states no size of its own. This one has zlib, and no hash.
    let mut first = flate2::write::ZlibEncoder::new(
        [&b"CCOB\x01\0\0\0"[..], &(plain.len() as u32).to_le_bytes(), &[0; 8]].concat(),
        flate2::Compression::fast(),
    );
    std::io::Write::write_all(&mut first, &plain).unwrap();
    fs::write(project.path("first.hipfb"), first.finish().unwrap()).unwrap();
    for name in ["plain.hipfb", "packed.hipfb", "first.hipfb"] {
        let finished = project.attempt(&format!("wavesat opt {name} -o new; wavesat check {name} new"));
        assert_has(&finished.stderr, "the entry for gfx803 stays as it is: wavesat does not know this chip");
        assert_has(&finished.stderr, "the entry for gfx942 stays as it is: bitcode");
        assert_has(&finished.success(), "2 functions: 2 improved");
        assert_eq!(project.read("new")[..8], project.read(name)[..8]);
        assert!(project.pairs_in("new") > project.pairs_in(name));
    }
}

#[test]
fn mcpu_picks_one_chip() {
    let project = with_bundle("");
    assert_has(&project.sh("wavesat opt packed.hipfb -o new --mcpu gfx1101"), "1 function: 1 improved");
    assert_eq!(project.pairs_in("new"), project.pairs_in("plain.hipfb"));
    let absent = project.attempt("wavesat opt packed.hipfb -o new --mcpu gfx1200");
    assert_has(&absent.stderr, "no code for gfx1200, only for gfx1100, gfx1101, gfx803, gfx942");
    let unread = project.attempt("wavesat check packed.hipfb new --mcpu gfx1100");
    assert_has(&unread.stderr, "gfx1101: not shown");
}

#[test]
fn a_damaged_bundle_is_refused_and_the_output_is_untouched() {
    let project = with_bundle("COMPRESSED_BUNDLE_FORMAT_VERSION=3");
    let (plain, packed) = (project.read("plain.hipfb"), project.read("packed.hipfb"));
    let with =
        |bytes: &[u8], at: usize, value: u64| [&bytes[..at], &value.to_le_bytes(), &bytes[at + 8..]].concat();
    let find = |part: &[u8]| plain.windows(part.len()).position(|found| found == part).unwrap();
    let (entry, object) = (find(b"hipv4") - 24, find(b"\x7fELF"));
    let mut mislabelled = plain.clone();
    mislabelled[find(b"gfx1100") + 6] = b'2';
    for (bytes, cause) in [
        (plain[..plain.len() - 1].to_vec(), "claims"),
        (plain[..50].to_vec(), "table of entries is incomplete"),
        (with(&plain, 24, u64::MAX), "over the limit of 4096"),
        (with(&plain, entry, 40), "overlaps"),
        (with(&plain, entry + 8, u64::MAX), "claims 18446744073709551615 bytes"),
        (with(&plain, entry + 16, 1 << 60), "table of entries is incomplete"),
        (with(&plain, object + 40, 1 << 40), "gfx1100: the code object is damaged"),
        (mislabelled, "this entry holds code for gfx1100"),
        ([&plain[..], b"more"].concat(), "other data follows"),
        (packed[..packed.len() - 1].to_vec(), "claims"),
        (packed[..20].to_vec(), "header is incomplete"),
        (with(&packed, 8, 8), "claims 8 bytes"),
        (with(&packed, 16, 1 << 40), "over the limit of 2 GiB"),
        (with(&packed, 16, 1 << 30), "claims to hold 1073741824 bytes"),
        (with(&packed, 16, 100), "but holds more"),
        (with(&packed, 24, 1), "do not match its hash"),
        (with(&packed, 32, 0), "damaged"),
        (with(&packed, 0, u64::from_le_bytes(*b"CCOB\x09\0\x01\0")), "version 9"),
    ] {
        fs::write(project.path("bad"), bytes).unwrap();
        let finished = project.attempt("echo old > out; ulimit -v 4000000; wavesat opt -j 2 bad -o out");
        assert_eq!((finished.code, &project.read("out")[..]), (Some(1), &b"old\n"[..]), "{cause}");
        assert_has(&finished.stderr, cause);
    }
}

#[test]
fn a_function_that_would_outgrow_its_place_is_made_to_fit() {
    let project = Project::new();
    let source = "extern \"C\" __attribute__((global)) void grows(unsigned *out, const unsigned char *in) {
        unsigned t = __builtin_amdgcn_workitem_id_x();
        unsigned a = (unsigned)in[t] << 2, b = (unsigned)in[t + 64] + (unsigned)in[t];
        unsigned c = a > 127 ? b : 0, d = a + (unsigned)in[t + 64];
        out[t] = d > 127 ? d : 0;
        out[t + 64] = d + c;
    }";
    fs::write(project.path("grows.hip"), source).unwrap();
    let summary = project.sh(&format!(
        "{HIP} --offload-device-only -c grows.hip -o old; wavesat opt old -o new --mcpu gfx942; wavesat check old new"
    ));
    assert_has(&summary, "1 function: 1 improved");
}

#[test]
fn the_library_does_what_the_command_does() {
    let project = with_bundle("");
    project.attempt("wavesat opt packed.hipfb -o new").success();
    let (optimizer, packed) = (Optimizer::default(), project.read("packed.hipfb"));
    let result = optimizer.optimize_bytes(&packed[..]).unwrap();
    assert!(result.bytes() == project.read("new"));
    let counters = result.counters();
    assert_eq!((counters.functions_improved, result.warnings().len()), (2, 2));
    assert!(counters.pairs_created > 0 && counters.valu_after < counters.valu_before);
    assert!(optimizer.check(&packed[..], result.bytes()).unwrap().is_equivalent());
    assert!(
        optimizer.check(project.read("gfx1100"), project.read("gfx1101")).unwrap().findings()[0]
            .message
            .contains("flags")
    );
    assert_eq!(optimizer.lint(result.bytes()).unwrap(), []);
    project.sh("echo '.type k,@function\nk: ds_load_b32 v0, v1\nv_mov_b32 v2, v0' | llvm-mc -triple=amdgcn -mcpu=gfx1100 -filetype=obj -o early");
    let found = &Optimizer::builder().wave(Wave::W32).build().lint(project.read("early")).unwrap()[0];
    assert_eq!((found.name, found.severity), ("busy-register", Severity::Error));
    let none = Optimizer::builder().skip(["tile<*>"]).build().optimize_bytes(&packed[..]).unwrap();
    assert!(none.counters().functions_skipped == 2 && none.into_bytes() == packed);
}
