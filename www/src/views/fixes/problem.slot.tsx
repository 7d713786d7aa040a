import { useLayoutEffect, useState } from "preact/hooks";
import { usePlayground, type Slots } from "..";
import { allowedFixes, FixButtons, type Offer } from "./FixButtons";

/** Trying a fix costs a plan. The editor offers those of later problems when asked. */
const TRIED = 8;

export default function CardFixes({ index }: Slots["problem"]) {
  const playground = usePlayground();
  const [offer, setOffer] = useState<Offer>();
  useLayoutEffect(() => {
    setOffer(undefined);
    if (index === undefined || index >= TRIED) return;
    return playground.engine.watch("quickFixes", [index], ({ fixes }, { files }) => setOffer({ fixes, files }), {
      background: true,
    });
  }, [playground, index]);
  return offer && <FixButtons fixes={allowedFixes(playground, offer.fixes)} files={offer.files} />;
}
