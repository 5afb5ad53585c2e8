import { useQuery } from "@tanstack/react-query";
import { CreateStreamTokenDocument } from "./generated";
import { request } from "./request";
import { onSessionChange, sessionToken } from "./session";

/** Well inside a token's 24 hours, so that none runs out during a film. */
const RENEW_AFTER_MS = 6 * 60 * 60 * 1000;

// As a cookie, the token stays out of media addresses, which the browser can then cache.
function setStreamCookie(token: string, expires: Date) {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `IsterStreamToken=${token}; Path=/api; SameSite=Strict; Expires=${expires.toUTCString()}${secure}`;
}

onSessionChange(() => {
  if (!sessionToken()) setStreamCookie("", new Date(0));
});

/** Keeps the addresses below open to this browser. They work once it has succeeded. */
export function useMediaAccess() {
  return useQuery({
    queryKey: ["streamToken"],
    queryFn: async () => {
      const { token, expiresAt } = (await request(CreateStreamTokenDocument, {})).createStreamToken;
      setStreamCookie(token, new Date(expiresAt));
      return expiresAt;
    },
    staleTime: RENEW_AFTER_MS,
    refetchInterval: RENEW_AFTER_MS,
    refetchIntervalInBackground: true,
  });
}

export const imageUrl = (id: string, width: number) => `/api/images/${id}/download?width=${width}`;

export const originalUrl = (fileId: string) => `/api/mediaFile/${fileId}/download`;

/** One file alone. The player joins the parts of a film itself, as it must for original files. */
export function hlsFileUrl(fileId: string, name: string, parameters: Record<string, string> = {}) {
  return `/api/hls/${fileId}/${name}?${new URLSearchParams({ parts: "one", ...parameters })}`;
}

export const hlsUrl = (fileId: string, variants: { direct: boolean; transcode: boolean }) =>
  hlsFileUrl(fileId, "master.m3u8", {
    container: "fmp4",
    direct: String(variants.direct),
    transcode: String(variants.transcode),
  });
