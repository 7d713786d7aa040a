export default {
  linkTruncated: "This link is cut short, so it can't be opened. Copy the whole of it, or ask for it again.",
  linkCorrupt: "This link was damaged on its way, so it can't be opened. Copy it again, or ask for a new one.",
  linkNewer:
    "This link was made by a newer release of planground. Reload the page, or open it on the site that made it.",
  linkTooLarge: "This is too large for a link, which holds at most {megabytes} MB and {files} files.",
  zipCorrupt: "`{name}` can't be read as a zip. It may be damaged or have a password: unpack it, then open the folder.",
  projectTooLarge: "This is too large: a project holds at most {megabytes} MB of text in {files} files.",
  nothingToOpen: "There is no text file to open here.",
  badPath:
    "`{path}` can't be a file's name here. Use each name once, as a relative path such as `modules/app/main.tf`.",
  unreachable: "`{name}` could not be read. Check that it is still there, then try again.",
  noLesson: "There is no lesson named `{name}`. Choose one under Lessons, on the full page.",
  lessonNewer: "This lesson was written for a newer release of planground.",
  lessonInvalid: "This lesson has a mistake in `{path}`, at `{place}`. Expected: `{expected}`.",
  tool: "`{path}` was skipped: it belongs to a tool.",
  state: "`{path}` was skipped: a real state can hold secrets.",
  binary: "`{path}` was skipped: it is not text.",
  encoding: "`{path}` can't be read: line {line} is not UTF-8 or UTF-16. Save the file as UTF-8.",
  nul: "`{path}` can't be read: line {line} holds a NUL character. Delete it, or save the file as UTF-8.",
  large: "`{path}` is too large: a file holds at most {megabytes} MB.",
  name: "`{path}` was skipped: that name is not valid on every system.",
  openInPage: "Open in a full page, in a new tab",
} as const;
