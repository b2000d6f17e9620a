/** SVG units to a five-foot square. */
export const SQUARE = 40;
/** Five-foot squares to the side of a sea square. */
export const SEA_SQUARE = 6;

export const PALETTE = {
  ink: "#2b1d16",
  cream: "#f8eed6",
  deck: "#dfb578",
  wood: "#b27c45",
  timber: "#6f4526",
  iron: "#565a63",
  stone: "#b4ada0",
  brass: "#e9b949",
  sea: "#5b9db3",
  alarm: "#c92f24",
};

/** @type {Record<string, string>} */
export const OWNER_COLOURS = {
  red: "#d23c32",
  blue: "#2f68cf",
  green: "#35933f",
  gold: "#eaa812",
  purple: "#8549bd",
  orange: "#ee7420",
  teal: "#12a09a",
  pink: "#e866a5",
  grey: "#7c838d",
};

/** @param {string | null} [name] */
export const ownerColour = (name) => OWNER_COLOURS[name ?? ""] ?? "#94765a";
