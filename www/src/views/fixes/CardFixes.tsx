import { useLayoutEffect, useState } from "preact/hooks";
import { usePlayground } from "..";
import { allowedFixes, FixButtons, type Offer } from "./FixButtons";

/** Trying a fix costs a plan. The editor offers those of later problems when asked. */
const TRIED = 8;

export function CardFixes({ index }: { index: number }) {
  const playground = usePlayground();
  const [offer, setOffer] = useState<Offer>();
  // In a lesson, a fix would do the exercise.
  const isLesson = playground.study.value !== undefined;
  useLayoutEffect(() => {
    setOffer(undefined);
    if (isLesson || index >= TRIED) return;
    return playground.engine.watch("quickFixes", [index], ({ fixes }, { files }) => setOffer({ fixes, files }), {
      background: true,
    });
  }, [playground, index, isLesson]);
  return offer && <FixButtons fixes={allowedFixes(playground, offer.fixes)} files={offer.files} />;
}
