/** The folder of the providers' schemas. Built scripts lie in `assets/`, beside it. */
export const CATALOGUE = new URL(
  /* @vite-ignore */ import.meta.env.DEV ? "/catalogue/" : "../catalogue/",
  import.meta.url,
);
