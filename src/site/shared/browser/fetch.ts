export async function fetchJson<Data>(url: string): Promise<Data> {
  return (await fetchOrFail(url)).json();
}

export async function fetchText(url: string): Promise<string> {
  return (await fetchOrFail(url)).text();
}

async function fetchOrFail(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return response;
}
