/** From vite-plugins.ts. */
declare module 'virtual:savepoint-trail' {
  /** The name of the channel on which the integration gives out the site. */
  export const channel: string;
  /** The URLs of the `customCss` stylesheets. */
  export const stylesheets: string[];
}
