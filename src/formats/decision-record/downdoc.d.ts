declare module 'downdoc' {
  export default function downdoc(asciidoc: string): string;
}
