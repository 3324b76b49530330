// Keeps a component supplied with the server's answer to a request that changes.
import { useEffect, useRef, useState } from "react";
import { call, latestOnly } from "./api";

interface Answered<Answer> {
  answer?: Answer;
  refusal?: string;
  /** It is to the present request, and not to an earlier one. */
  fresh: boolean;
}

/** Asks again whenever one of `causes` changes, but rests between two calls. */
export function useAnswer<Answer>(
  name: string,
  request: () => unknown,
  causes: unknown[],
  restMs = 0,
): Answered<Answer> {
  const [answered, setAnswered] = useState<Omit<Answered<Answer>, "fresh"> & { causes?: unknown[] }>({});
  const asking = useRef(latestOnly());
  useEffect(() => {
    let wanted = true;
    asking.current(async () => {
      if (!wanted) return;
      await call<Answer>(name, request()).then(
        (answer) => setAnswered({ answer, causes }),
        (error: Error) => setAnswered({ refusal: error.message, causes }),
      );
      await new Promise((resume) => setTimeout(resume, restMs));
    });
    return () => void (wanted = false);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the caller names what the request follows from
  }, causes);
  return { ...answered, fresh: causes.every((cause, index) => cause === answered.causes?.[index]) };
}
