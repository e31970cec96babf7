export const CARD_NUMBER =
  /(?<![\d.])[2-6]\d{3}(?:[ -]?\d{4}){3}(?:\d{3})?(?!\d)|(?<![\d.])3\d{3}[ -]?\d{6}[ -]?\d{4,5}(?!\d)/g;

export function passesLuhn(number: string): boolean {
  const digits = Array.from(number.replace(/\D/g, ''), Number).reverse();
  const sum = digits.reduce(
    (total, digit, index) => total + (index % 2 ? ((digit * 2) % 10) + +(digit > 4) : digit),
    0,
  );
  return sum % 10 === 0;
}
