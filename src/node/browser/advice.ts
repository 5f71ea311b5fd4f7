/** Ubuntu's own `chromium` only points to a snap. */
const UBUNTU_PACKAGE = 'google-chrome-stable, from google.com/chrome';

export function whatToInstall(platform: NodeJS.Platform): string {
  if (platform !== 'linux') return 'Install Google Chrome or Microsoft Edge.';
  return `Install the packages chromium-headless-shell and chromium-sandbox on Debian; ${UBUNTU_PACKAGE}, on Ubuntu; or chromium elsewhere, with chromium-swiftshader on Alpine.`;
}

/** What to do about a browser that does not start. `cause` may hold its last words. */
export function remedyFor(cause: string, platform: NodeJS.Platform): string {
  // Chromium's docs/security/apparmor-userns-restrictions.md: Ubuntu's AppArmor profile covers /opt/google/chrome/chrome.
  if (/No usable sandbox|SUID sandbox helper|Failed to move to new namespace/.test(cause)) {
    return `This system denies that browser its sandbox. On Ubuntu 23.10 and later, install ${UBUNTU_PACKAGE}, and set INKWRIGHT_BROWSER=google-chrome; on Debian, install chromium-sandbox. In a container, or for files that you trust, INKWRIGHT_BROWSER_FLAGS=--no-sandbox does without.`;
  }
  return `Name another browser in INKWRIGHT_BROWSER. ${whatToInstall(platform).replace('Install', 'If there is none, install')}`;
}
