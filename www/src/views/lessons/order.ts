import chapters from "../../../lessons/course.json" with { type: "json" };

export const CHAPTERS = Object.entries(chapters) as [keyof typeof chapters, string[]][];
export const COURSE = CHAPTERS.flatMap(([chapter, names]) => names.map((name) => ({ chapter, name })));
