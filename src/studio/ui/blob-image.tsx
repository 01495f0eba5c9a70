import { type ReactNode, useLayoutEffect, useRef } from "react";

/** A picture that exists only in memory. It is decoration: what it shows is always said beside it. */
export function BlobImage({ blob }: { blob: Blob }): ReactNode {
  const image = useRef<HTMLImageElement>(null);
  useLayoutEffect(() => {
    const address = URL.createObjectURL(blob);
    if (image.current) image.current.src = address;
    return () => URL.revokeObjectURL(address);
  }, [blob]);
  return <img ref={image} alt="" draggable={false} />;
}
