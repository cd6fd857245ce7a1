//! Polygon packages, as folders and as archives.

use std::fs::File;
use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{check, each, script};
use crate::support::{Folder, needs};

const DESCRIPTOR: &str = r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem revision="3" short-name="echo">
  <names><name language="english" value="Echo"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>1500</time-limit>
      <memory-limit>134217728</memory-limit>
      <test-count>4</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test group="0" points="0" sample="true"/>
        <test group="1" points="10"/>
        <test group="1" points="20"/>
        <test group="2" points="70"/>
      </tests>
      <groups>
        <group name="0" points-policy="each-test"/>
        <group name="1" points-policy="each-test"/>
        <group name="2" points="70" points-policy="complete-group">
          <dependencies><dependency group="0"/></dependencies>
        </group>
      </groups>
    </testset>
  </judging>
  <assets>
    <checker name="std::nyesno.cpp" type="testlib"><source path="files/check.cpp" type="cpp.g++17"/></checker>
    <solutions>
      <solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
      <solution tag="wrong-answer"><source path="solutions/wrong.py" type="python.3"/></solution>
    </solutions>
  </assets>
</problem>"#;

/// Its inputs are 1 to 4, and every answer is YES.
fn files(descriptor: &str) -> Vec<(String, String)> {
    let own = [("problem.xml", descriptor), ("solutions/main.py", "print('yes')"), ("solutions/wrong.py", &says_no(2))];
    let cases =
        (1..=4).flat_map(|n| [(format!("tests/0{n}"), format!("{n}\n")), (format!("tests/0{n}.a"), "YES\n".into())]);
    own.iter().map(|(name, text)| (name.to_string(), text.to_string())).chain(cases).collect()
}

fn says_no(to: u32) -> String {
    format!("print('NO' if input() == '{to}' else 'YES')")
}

fn polygon(descriptor: &str) -> Folder {
    let folder = Folder::with(&[("mine.py", &says_no(3))]);
    files(descriptor).iter().for_each(|(name, text)| folder.write(&format!("echo/{name}"), text));
    folder
}

fn pack(folder: &Folder, name: &str, files: &[(String, String)]) {
    let mut zip = ZipWriter::new(File::create(folder.path(name)).unwrap());
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn limits_groups_and_tags_are_read() {
    needs!("python3");
    let folder = polygon(DESCRIPTOR);
    for (failing, points) in [(0, 100.0), (1, 30.0), (2, 90.0), (3, 80.0), (4, 30.0)] {
        folder.write("mine.py", says_no(failing));
        let run = &folder.report("test mine.py --cases echo", (failing > 0).into())["runs"][0];
        assert_eq!(run["score"], points, "failing on {failing}");
        assert_eq!((&run["time_limit_ms"], &run["memory_limit_kib"]), (&1500.0.into(), &131_072.into()));
    }
    folder.judge("verify echo").exits(0).says("Polygon package");
    folder.write("echo/solutions/wrong.py", says_no(0));
    assert!(check(&folder.report("verify echo", 1), "submissions").1.contains("wrong.py"));
}

#[test]
fn a_custom_checker_gives_points_out_of_the_tests_own() {
    needs!("python3");
    let folder = polygon(&DESCRIPTOR.replace("name=\"std::nyesno.cpp\" ", "").replace("check.cpp", "check.py"));
    let checker =
        "import sys\nif 'NO' in open(sys.argv[2]).read():\n    print('points 5', file=sys.stderr)\n    sys.exit(7)";
    folder.write("echo/files/check.py", checker);
    assert_eq!(folder.report("test mine.py --cases echo", 1)["runs"][0]["score"], 85.0);
    folder.judge("export --to kattis --cases echo out").exits(2).says("differ in");

    // The sample has no points, and the last group depends on it.
    folder.write("echo/files/check.py", checker.replace("points 5", "points 0"));
    folder.write("mine.py", says_no(1));
    assert_eq!(folder.report("test mine.py --cases echo", 1)["runs"][0]["score"], 30.0);
}

#[test]
fn an_archive_is_judged_as_its_folder_is_and_can_be_exported() {
    needs!("python3");
    let folder = Folder::with(&[("mine.py", &says_no(4))]);
    let equal = DESCRIPTOR.replace("points=\"10\"", "points=\"15\"").replace("points=\"20\"", "points=\"15\"");
    pack(&folder, "echo-3$linux.zip", &files(&equal));
    let report = folder.report("test mine.py --cases 'echo-3$linux.zip'", 1);
    assert_eq!(each(&report, "verdict"), ["AC", "AC", "AC", "WA"]);
    folder.judge("export --to kattis --cases 'echo-3$linux.zip' echo.kpp").exits(0);
    assert_eq!(folder.report("test mine.py --cases echo.kpp", 1)["runs"][0]["score"], 30.0);

    pack(&folder, "cms.zip", &[("task.yaml".into(), String::new())]);
    folder.judge("verify cms.zip").exits(2).says("CMS");
    ["task.yaml", "1.in", "1.ans"].iter().for_each(|name| folder.write(&format!("task/{name}"), "1\n"));
    folder.judge("test cmd:cat --cases task").exits(2).says("settings for CMS");
    folder.write("cut.zip", &std::fs::read(folder.path("echo.kpp")).unwrap()[..300]);
    folder.judge("verify cut.zip").exits(2).says("cut.zip");
}

#[test]
fn a_standard_checker_without_its_source_compares_as_testlibs_does() {
    needs!("sh");
    for (checker, right, wrong) in [("lcmp", r" a  b\nc \n\n", r"a\nb c\n"), ("fcmp", r"a b\r\nc\n\n", r"a b \nc\n")] {
        let folder = polygon(&DESCRIPTOR.replace("nyesno", checker));
        (1..=4).for_each(|n| folder.write(&format!("echo/tests/0{n}.a"), "a b\nc\n"));
        for (output, code) in [(right, 0), (wrong, 1)] {
            folder.write("mine", script(&format!("printf '{output}'")));
            folder.judge("test mine --cases echo").exits(code);
        }
    }
}

#[test]
fn a_rejected_solution_is_exported_and_the_tag_failed_asks_nothing() {
    needs!("python3");
    let tags = r#"<extra-tags><extra-tag group="2" tag="failed"/></extra-tags>"#;
    let unscored = ["10", "20", "70"]
        .iter()
        .fold(DESCRIPTOR.to_owned(), |text, points| text.replace(&format!("\"{points}\""), "\"0\""));
    let folder = polygon(&unscored.replace(r#"tag="wrong-answer">"#, &format!(r#"tag="rejected">{tags}"#)));
    for (version, verdict) in [("legacy", "wrong_answer"), ("2025-09", "rejected")] {
        folder.judge(&format!("export --to kattis --cases echo --format-version {version} {version}")).exits(0);
        assert!(folder.has(&format!("{version}/submissions/{verdict}/wrong.py")));
    }
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (old, new, words) in [
        ("<judging ", "<judging run-count=\"2\" ", "`run-count`"),
        ("tests/%02d.a", "tests/%02d.ans", "standard packages"),
        ("tests/%02d<", "../%02d<", "no path within the package"),
        ("complete-group", "best-test", "`best-test`"),
        ("<dependency group=\"0\"", "<dependency group=\"7\"", "`7`"),
        ("</groups>", "", "problem.xml:25"),
    ] {
        polygon(&DESCRIPTOR.replace(old, new)).judge("verify echo").exits(2).says(words);
    }
}
