const small = matchMedia("(max-width: 700px), (max-height: 500px)");

/** A phone, upright or on its side. The style sheets use the same query. */
export const isPhone = () => small.matches;

const short = matchMedia("(max-width: 700px) and (max-height: 760px)");

/** An upright phone with no room for whole cards. */
export const isShortPhone = () => short.matches;
