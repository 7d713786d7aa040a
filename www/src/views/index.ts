// All that a feature needs from the page.

export type { EditorExtension } from "./files/extensions";
export { adoptStyles, useMessages, usePlayground, useQuery, useSelected, useStyles } from "./hooks";
export { lazy, Loaded } from "./lazy";
export type { Announcement, Playground } from "./playground";
export { ActionBadge } from "./ui/ActionBadge";
export { Button } from "./ui/Button";
export { Dialog } from "./ui/Dialog";
export { Icon } from "./ui/Icon";
export { Empty, Notice } from "./ui/Notice";
export { PlanLine } from "./ui/PlanLine";
export { ProblemCard } from "./ui/ProblemCard";
export { Prose } from "./ui/Prose";
export { SourceLink } from "./ui/SourceLink";
export { Tabs } from "./ui/Tabs";
export { useWindow, VirtualList } from "./ui/VirtualList";
