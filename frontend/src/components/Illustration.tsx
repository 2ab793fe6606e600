import { ACCENT, INK } from "../theme";

/** A small flat, as decoration. */
export function Illustration({ width }: { width: number | string }) {
  return (
    <svg viewBox="0 0 300 220" width={width} fill="none" aria-hidden>
      <path d="M20 40h150v100H20z" fill="#fbf1de" />
      <path d="M170 40h110v100H170z" fill="#d5eeea" />
      <path d="M20 140h90v60H20z" fill="#ebf7f5" />
      <path d="M110 140h120v60H110z" fill="#f3f1ec" />
      <g stroke={INK} strokeLinecap="square">
        <path d="M55 40H20v160h127M183 200h47v-60h50V40h-25M205 40h-80" strokeWidth={6} />
        <path d="M170 40v100h12M216 140h14M20 140h102M110 140v18M110 190v10M158 140h12" strokeWidth={3.5} />
      </g>
      <path d="M58 38h64v4H58zM208 38h44v4h-44z" fill="white" stroke={ACCENT} strokeWidth={1.2} />
      <path
        d="M214 140v-30a30 30 0 0 0-30 30M150 200v-30a30 30 0 0 1 30 30M110 160H82a28 28 0 0 0 28 28M124 140v-32a32 32 0 0 1 32 32"
        stroke={ACCENT}
        strokeWidth={1.2}
      />
      <path d="M20 18h260M20 13v10M170 13v10M280 13v10" stroke="#9aa3ad" />
    </svg>
  );
}
