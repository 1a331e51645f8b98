import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fc } from "../testing/index.suite.ts";
import { ANSWER, grade, gradeByCli, handIn, RIGHT, STUB, WRONG, zipOf } from "./classroom.suite.ts";
import { openZip } from "./download/archive.ts";
import { labelsOf } from "./download/platforms.ts";
import { Table } from "./roster/table.ts";

const terms = "due: 2027-02-01 12:00\nexercises:\n  subtract-tool: 4\n";
const withRoster = (files, options) => grade(files, { terms, roster: "roster.csv", ...options });
/** A roster has <GRADE> where the import is to have that grade. */
const empty = (roster) => roster.replace(/<[\d.,]+>/g, "");
const filled = (roster) => roster.replace(/<([\d.,]+)>/g, "$1");

async function returned({ root }) {
  const { files, close } = await openZip(join(root, "out", "feedback.zip"));
  close();
  return files.map(({ path }) => path.join("/"));
}

test("Moodle, from its download to its grading worksheet", async () => {
  const roster = `\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 1001","Student One",one@example.edu,"Submitted for grading",<100>,100.00,"Monday, 1 February 2027, 11:59 AM",-,"two
lines"
"Participant 1002","Student Two",two@example.edu,"Submitted for grading",<0>,100.00,"Monday, February 1, 2027, 1:00 PM",-,
"Participant 1003","Student Three",three@example.edu,"Submitted for grading",,100.00,"Monday, 1 February 2027, 9:00 AM",-,
"Participant 1004","Student Four",four@example.edu,"No submission",,100.00,-,-,
`;
  const result = await withRoster({
    "roster.csv": empty(roster),
    "in/download.zip": await zipOf({
      "Student One_1001_assignsubmission_file/hand-in.zip": await handIn(RIGHT),
      "Student One_1001_assignsubmission_onlinetext/onlinetext.html": "<p>Done</p>",
      "Student Two_1002_assignsubmission_file_hand-in.zip": await handIn(WRONG),
      "Student Three_1003_assignsubmission_onlinetext_/onlinetext.html": "<p>No file</p>",
      "Student Five_1005_assignsubmission_file/hand-in.zip": await handIn(RIGHT),
    }),
  });
  expect(result.columns("id", "points", "late")).toEqual([
    ["1005", 4, false],
    ["1001", 4, false],
    ["1003", null, false],
    ["1002", 0, true],
  ]);
  expect(result.rows[1].source).toBe(
    "download.zip/Student One_1001_assignsubmission_file/hand-in.zip",
  );
  expect(result.read("gradebook.csv")).toBe(filled(roster));
  expect(result.stdout).toMatch(
    /Not scored: Student Three[\s\S]*unchanged: Student Four[\s\S]*Student Five: This hand-in matches nobody/,
  );
  expect(await returned(result)).toContain("Student One_1001_assignsubmission_file_feedback.txt");
});

const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Lab 1 (12),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,10.00,(read only)
"One, Student",334244,007,one,A,5.00,<10>,100
"Two, Student",334245,008,two,A,4.00,<10>,80
"Three, Student",334246,009,three,A,,EX,
"Four, Student",334247,010,four,A,,,
`;

const canvasDownload = async () => ({
  "in/onestudent_LATE_334244_208490290_hand-in-1.zip": await handIn(RIGHT),
  "in/onestudent_LATE_334244_208490293_screenshot.png": "",
  "in/twostudent_334245_208490291_server-1.ts": `import "./more.ts";\n${RIGHT}`,
  "in/twostudent_334245_208490292_more.ts": "",
  "in/threestudent_334246_208490294_hand-in.zip": await handIn(WRONG),
});

test.each([
  ["as it is exported", (text) => text, gradeByCli],
  ["with a BOM and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  [
    "with semicolons and decimal commas",
    (text) => text.replace(/,(?! )/g, ";").replaceAll(".00", ",00"),
  ],
  [
    "with tabs, a title and blank lines",
    (text) => `Grades of my class\n\n${text.replace(/,(?! )/g, "\t")}\n`,
  ],
  ["in capitals, with no last line end", (text) => text.toUpperCase().trimEnd()],
])("Canvas, from its download to its gradebook %s", async (_how, saved, by) => {
  const files = { ...(await canvasDownload()), "roster.csv": empty(saved(CANVAS)) };
  const result = await withRoster(files, { column: "Lab 1", by });
  expect(result.columns("id", "points", "late")).toEqual([
    ["334244", 4, true],
    ["334246", 0, false],
    ["334245", 4, false],
  ]);
  expect(result.read("gradebook.csv")).toBe(filled(saved(CANVAS)));
  expect(await returned(result)).toContain("onestudent_334244_208490290_feedback.txt");
});

test.each([
  ["several columns", empty(CANVAS), /several columns[\s\S]*Quiz \(11\)\n {2}Lab 1 \(12\)/],
  ["UTF-16", Buffer.from(`\ufeff${CANVAS}`, "utf16le"), /UTF-16.*CSV UTF-8/],
  ["no known heading", "a,b\n1,2\n", /no row has a heading/],
])("a roster with %s is refused, with the cause", async (_what, roster, cause) => {
  const { status, stderr } = await withRoster({
    ...(await canvasDownload()),
    "roster.csv": roster,
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
});

test.each([
  ["a student named Date", "Last Name,First Name,Username,Grade\nDate,Jun,7,<4>\n"],
  ["its columns moved", "ID,Student,Lab 1 (12)\n,Points\u00a0Possible,10\n7,Jun Date,<10>\n"],
])("a roster with %s is filled in", async (_what, roster) => {
  const result = await withRoster({
    "roster.csv": empty(roster),
    "in/hand-in.zip": await handIn(RIGHT, { name: "Jun Date", id: "7" }),
  });
  expect(result.read("gradebook.csv")).toBe(filled(roster));
});

test("Blackboard, from its download to its Grade Center", async () => {
  const roster = `\ufeff"Last Name","First Name","Username","Student ID","Total [Total Pts: up to 20 Score] |1","Lab_1 [Total Pts: 20 Score] |2730988"\r
"One","Student","s_1","1","","<20>"\r
"Two","Student","two","2","","<0>"\r
"Three","Student","three","3","","<20>"\r
`;
  const title = `Lab_1 ${"with a long title ".repeat(5)}`;
  const attempt = async (user, time, answer) => ({
    [`in/${title}_${user}_attempt_2027-02-01-${time}.txt`]: `Name: Student (${user})\r\nAssignment: Lab`,
    ...(answer && {
      [`in/${title}_${user}_attempt_2027-02-01-${time}_hand-in.zip`]: await handIn(answer),
    }),
  });
  const result = await withRoster({
    "roster.csv": empty(roster),
    ...(await attempt("s_1", "10-52-33", WRONG)),
    ...(await attempt("s_1", "12-01-00", RIGHT)),
    ...(await attempt("two", "09-00-00", RIGHT)),
    ...(await attempt("two", "12-00-30", WRONG)),
    ...(await attempt("three", "09-00-00", RIGHT)),
    ...(await attempt("three", "13-00-00")),
  });
  expect(result.columns("id", "points", "late", "source")).toEqual([
    ["s_1", 4, true, expect.stringContaining("12-01-00_hand-in.zip")],
    ["three", 4, false, expect.stringContaining("09-00-00_hand-in.zip")],
    ["two", 0, false, expect.stringContaining("12-00-30_hand-in.zip")],
  ]);
  expect(result.stdout).toContain("Student Three: The last attempt has no answers");
  expect(result.read("gradebook.csv")).toBe(filled(roster));
  expect(readdirSync(join(result.root, "out", "feedback"))).toContain("Student One_s_1.txt");
});

test("Google Classroom, whose files are known only by what submit recorded", async () => {
  const roster = `Last Name,First Name,Email Address,Lab 1
Date,,,1-Feb-2027
Points,,,8
One,Student,one@example.edu,<8>
Twö,Student,two@example.edu,<0>
Three,Pupil,three@example.edu,
`;
  const one = { name: "Student One", id: "ONE@example.edu" };
  const result = await withRoster({
    "roster.csv": empty(roster),
    "in/Lab 1/hand-in.zip": await handIn(RIGHT, one, "2027-02-01T10:00:00Z"),
    "in/Lab 1/hand-in(1).zip": await handIn(WRONG, one, "2027-01-31T10:00:00Z"),
    "in/Lab 1/hand-in(2).zip": await handIn(WRONG, { name: "two, student" }),
    "in/Lab 1/hand-in(3).zip": await handIn(RIGHT),
    "in/Lab 1/hand-in(4).zip": await handIn(RIGHT, {
      name: "Someone Else",
      id: "three@example.edu",
    }),
  });
  expect(Object.fromEntries(result.columns("student", "points"))).toEqual({
    "Student One": 4,
    "Student Twö": 0,
    "hand-in(3)": 4,
    "Someone Else": 4,
  });
  expect(result.read("gradebook.csv")).toBe(filled(roster));
  expect(result.stdout).toMatch(
    /hand-in\(3\): Nothing says whose[\s\S]*Someone Else: This hand-in matches nobody/,
  );
});

test("Google Classroom's loose files are one student's if they start with one name", async () => {
  const roster = "name,id,grade\nStudent One,1,<4>\nStudent Two,2,<0>\n";
  const result = await withRoster({
    "roster.csv": empty(roster),
    "in/Lab 1/Student One - subtract-tool.ts": `import "./more.ts";\n${RIGHT}`,
    "in/Lab 1/Student One - more.ts": "",
    "in/Lab 1/Student Two - server (1).ts": WRONG,
  });
  expect(result.columns("student", "points", "notes")).toEqual([
    ["Student One", 4, []],
    ["Student Two", 0, []],
  ]);
  expect(result.read("gradebook.csv")).toBe(filled(roster));
});

test("files that only start alike are joined with a note, or stay apart if they end in names", async () => {
  const apart = [
    "Lab - Ann.ts",
    "Lab - Bo.ts",
    "Lab 1 - cy.ts",
    "Lab 1 - di.ts",
    "Server - ed.ts",
    "Server - fay.ts",
  ];
  const files = [...apart, "Name - a.ts", "Name - b.ts"].map((name) => [`in/${name}`, RIGHT]);
  expect((await grade(Object.fromEntries(files))).columns("student", "points", "notes")).toEqual([
    ...apart.map((name) => [name, 4, []]),
    ["Name", 4, [expect.stringContaining("were taken for one student's")]],
  ]);
});

test("GitHub Classroom, from its clones to its grades file", async () => {
  const roster = `assignment_name,github_username,roster_identifier,student_repository_name,submission_timestamp,points_awarded,points_available
lab-1,a-one,1,lab-1-a-one,2027-02-01 12:30:00 UTC,<4>,0
lab-1,two,2,lab-1-two,2027-02-01 11:30:00 UTC,<4>,0
`;
  const result = await withRoster(
    {
      "roster.csv": empty(roster),
      [`in/lab-1-submissions/lab-1-a-one/${ANSWER}`]: RIGHT,
      [`in/lab-1-submissions/lab-1-two/${ANSWER}`]: STUB,
      "in/lab-1-submissions/lab-1-two/hand-in.zip": await handIn(RIGHT),
    },
    { terms: terms.replace("12:00", "12:00 +00:00") },
  );
  expect(result.columns("id", "points", "late")).toEqual([
    ["a-one", 4, true],
    ["two", 4, false],
  ]);
  expect(result.stdout).toContain("gives no maximum");
  expect(result.read("gradebook.csv")).toBe(filled(roster));
});

test("two hand-ins for one row of the roster give it no grade", async () => {
  const student = { name: "Student One", id: "007" };
  const result = await withRoster({
    "roster.csv": "name,id,grade\nStudent One,7,\n",
    "in/a.zip": await handIn(RIGHT, student),
    "in/b.zip": await handIn(WRONG, student),
  });
  expect(result.read("gradebook.csv")).toBe("name,id,grade\nStudent One,7,\n");
  expect(result.stdout).toContain("Several hand-ins match Student One");
});

test("names that only look like Canvas's are not joined into one student", () => {
  expect(labelsOf(["lab_1_2_one.zip", "lab_1_2_two.zip"])).toEqual([undefined, undefined]);
  expect(labelsOf(["one_lab_1_2_a.zip", "two_lab_1_3_a.zip"])).toEqual([undefined, undefined]);
  expect(labelsOf(["o_one_LATE_104_2_a.zip"])).toMatchObject([{ name: "o_one", id: "104" }]);
});

test("any table is written back as it was read", () => {
  const text = fc.string({ unit: fc.constantFrom(...'a é,;"\t') });
  const cell = fc.oneof(
    text.map((each) => `"${each.replaceAll('"', '""')}"`),
    fc.constantFrom("", "a", " 1.0"),
  );
  const rows = fc.array(fc.array(cell, { minLength: 2 }), { minLength: 1 });
  const [separators, ends] = [fc.constantFrom(",", ";", "\t"), fc.constantFrom("\n", "\r\n")];
  fc.assert(
    fc.property(rows, separators, ends, fc.boolean(), (table, separator, end, isExcel) => {
      const lines = table.map((row) => row.join(separator)).join(end);
      const file = isExcel ? `\ufeff${lines}${end}` : lines;
      expect(String(new Table(file, separator))).toBe(file);
    }),
  );
});
