import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { choices } from './choices.ts';
import { changeSettings, settings } from './settings.ts';

/** The widget's languages, each in its own words. The shop itself is in English. */
const LANGUAGES: Record<string, string> = {
  en: 'English',
  de: 'Deutsch',
  es: 'Español',
  fr: 'Français',
  ar: 'العربية',
  ko: '한국어',
  ja: '日本語',
  zh: '中文',
};

/** The one that was chosen, or else the first of the device's that the widget has. */
export function chatLanguage(): string {
  const wanted = [settings().language, ...navigator.languages.map((tag) => new Intl.Locale(tag).language)];
  return wanted.find((code) => code in LANGUAGES) ?? 'en';
}

export function appearanceControls(): TemplateResult {
  const { language, theme } = settings();
  return html`
    <label class="setting">
      Chat language
      <select @change=${(event: Event) => changeSettings({ language: (event.target as HTMLSelectElement).value })}>
        ${Object.entries({ device: 'As the device', ...LANGUAGES }).map(
          ([code, name]) => html`<option value=${code} .selected=${live(code === language)}>${name}</option>`,
        )}
      </select>
    </label>
    <div class="setting">
      Theme ${choices('Theme', ['device', 'light', 'dark'], theme, (value) => changeSettings({ theme: value }))}
    </div>
  `;
}
