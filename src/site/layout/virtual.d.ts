/** The URLs of the `customCss` stylesheets, from the integration. */
declare module 'virtual:savepoint-trail/custom-css' {
  const urls: string[];
  export default urls;
}
