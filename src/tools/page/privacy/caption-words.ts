// What sites call things, as alternatives of a regular expression. Case and accents are ignored, a space may be absent,
// and `_` is the edge of a word. Words are one clue among several: see secret-fields.ts for the others.

/** Phrases that hold a secret's word and name something else. They are taken out before the rest is judged. */
export const LOOK_ALIKES = `
  password (hint|strength|length|policy|expir\\w*|resets?|manager)|(forgot|forgotten) (your )?password|passwordless
  secret (santa|garden|menu)|(token|key|secret) (name|label|id_|type|limit|count|symbol|amount|address|price)|(max|maximum) token
  pin (name|title|label|colou?r|location|to_)|(map|bus|day|season|boarding|ski|guest) (pin|pass)_|pass (type|rate|mark)
  (name|nom|nome|nombre)( \\w+){0,3} (card|carte|carta|cartão|tarjeta)_|card holder|card (title|name|nickname|type|brand|message)
  (gift|loyalty|library|member\\w*) card|last (4|four)|palabras? clave|mots? clés?|palavras? chave`;

export const CARD_CODE = `
  _(cvv|cvc|cvn|cvd|csc|cid|ccv|cav|cve)_|card (verification|validation|identification|security|code)|security (code|number)|_sec (code|no_)
  (3|4|three|four) digits (on|from|at)|back of (the |your )?card|prüf(nummer|ziffer|zahl|wert)|sicherheits(code|nummer)|kartenrückseite
  cryptogramme|code de sécurité|au dos|c[oó]d\\w* (de )?segur|codice di (sicurezza|controllo)|sul retro|beveiligingscode
  код безопасности|защитный код|на обороте|güvenlik (kodu|numarası)|kod (bezpieczeństwa|zabezpieczający)|säkerhetskod
  رمز (الأمان|الحماية)|セキュリティー?(コード|番号)|カード裏面|보안 (코드|번호)|카드 뒷면|安全[码碼]|背面|[末后後]三[位码碼]|kode keamanan|mã bảo mật`;

export const SECRET = [
  // Passwords and PINs
  `pass (word|wd|code|phrase|key)|_pass_$|_(pwd?|psw|pswd|m?pin|puk|nip)_|passwort|kennwort|geheim(zahl|nummer|wort|code)|zugangscode
  mot de passe|_mdp_|code (secret|confidentiel|d accès)|contraseña|_clave_|_senha_|palavra passe|assinatura eletr|parola d ordine|codice segreto
  wachtwoord|pincode_|lösenord|adgangskode|passord|salasana|hasło|_heslo|jelszó|_parola_|şifre|kata sandi|mật khẩu|κωδικός πρόσβασης
  парол|_пин_|кодовое слово|كلمة (ال)?(مرور|سر)|(رقم|رمز) (ال)?سري|رمز عبور|סיסמ|पासवर्ड|รหัสผ่าน
  パスワード|パスコード|暗証|合言葉|비밀 번호|비번|암호|패스워드|密[码碼]|口令`,
  // One-time codes
  `_[th]?otp_|_(2 fa|mfa)_|_(sms|m|push|chip|photo)?tan_|one time|(two|2) (factor|step)|authenticator
  verification number|toegangscode|(verif\\w*|confirmation|auth\\w*|sms|login|sign in|access|activation|recovery|backup|digit) codes?_|(code|digits) (that )?(we |was )?(just )?(sent|texted|e?mailed)
  (bestätigungs|verifizierungs|einmal|freischalt|aktivierungs|anmelde|wiederherstellungs) code|code (de (vérification|validation|secours)|reçu|à usage unique)
  código de (verifica|acces|acess|autentica|un solo uso|ativa|activa|recupera)|codice (di (verifica|accesso|conferma)|usa e getta|monouso)|verificatiecode
  код (подтверждения|из (смс|sms)|доступа)|(одноразов|проверочн|секретн)[а-я]* код|doğrulama kodu|onay kodu|kod weryfikacyjny|kode verifikasi|mã xác (thực|minh|nhận)
  (رمز|كود) (التحقق|التفعيل|التأكيد)|(認証|確認|検証)(コード|番号)|ワンタイム|인증 (번호|코드)|[验驗][证證][码碼]|校[验驗][码碼]|[动動][态態][码碼]|सत्यापन कोड|รหัสยืนยัน`,
  // Keys and answers
  `_(secret|token)_(optional_|required_)?$|(secret|token) (key|code|word|phrase|value|number|access)|mnemonic|(api|private|access|license|licence|recovery|encryption|network|wi fi|wpa|product) key|(seed|recovery) (phrase|words)
  (security|secret) (answer|question)|maiden name|first pet|memorable|schlüssel_|sicherheitsfrage|réponse secrète|clé (api|privée|secrète)
  (respuesta|resposta|pregunta|pergunta) (secreta|de segur)|risposta segreta|секретный (ключ|вопрос)|девичья фамилия|kızlık soyadı|秘密の(質問|答え)|密[钥鑰保]|私[钥鑰]`,
  // Numbers that prove who someone is
  `_(ssn|itin|nino|bsn|cpf|dni|nie|curp|pesel|nir|nric|aadhaa?r|tckn)_|social (security|insurance)|national (id_|identi|insurance)|tax (payer )?(id_|identification|file)|passport (number|no_)
  sozialversicherungs|steuer (id|identifikations)|ausweisnummer|sécurité sociale|_sécu_|seguridad social|codice fiscale|personnummer|снилс|номер паспорта|kimlik (no|numarası)
  رقم (الهوية|الإقامة)|الرقم (القومي|الوطني)|マイナンバー|個人番号|주민 (등록)? 번호|통관 고유|身[份分][证證]`,
].join('\n');

/** Within a longer caption, such as "Secret ingredient", these say no more than the word "code" does. */
export const AMBIGUOUS = `_(secret|token|pass)_`;

export const CARD = `
  _(card|cc|pan|cb)_|cardn|ccn|(credit|debit) card|karte|_carte_|tarjeta|cartão|_carta_|_kart(ı|y|u|a)?_|kaart|kortnummer|карт[аыуе]_|بطاقة|カード|카드|卡|số thẻ`;

export const EXPIRY = `
  _exp(ir|_)|valid (thru|until|to)|_mm (yy|aa|jj)|_(mm|yy|yyyy|month|year)_|gültig|ablauf|validité|caducidad|vencim|validade|scadenza|срок|son kullanma|انتهاء|有効期限|유효 기간|有效期`;

/** A secret when it holds digits, unless the caption also says what else it is the code of. */
export const CODE = `[ck]ode?s?_|código|codice|kodu|koodi|код|رمز|كود|コード|코드|(?<![号號])[码碼]|_mã_`;

/** "Enter the 6 digits" asks for a code, where nothing says more. */
export const DIGITS = `_digits?_|chiffres|dígitos|ziffern|cifr[ae]|цифр|자리|桁`;

/** Long numbers that may pass a card's checksum by chance. */
export const REFERENCE = `
  _(order|invoice|tracking|parcel|shipment|ref|reference|booking|ticket|transaction|receipt|serial|imei|iccid|iban|isbn|ean|jan|gtin|upc|sku|barcode|timestamp)s?_
  bestell|auftrag|rechnung|sendung|serien|commande|facture|suivi|colis|pedido|factura|fatura|rastre|seguimiento|_ordine|fattura|spedizione|заказ|трек|штрих|артикул|sipariş|kargo
  طلب|فاتورة|شحنة|注文|予約|請求|追跡|伝票|問い合わせ|주문|송장|예약|[订訂][单單]|[运運][单單]|快[递遞]|[发發]票|串号|序列号|流水号`;

/** What an ordinary code is the code of. */
export const ORDINARY_CODE = `
  _(zip|post|postal|postcode|area|country|dial|promo\\w*|coupon|voucher|discount|referral|invite|product|item|error|status|branch|sort|bank|swift|bic|colou?r|source|customer)_|poczt|postn|postin
  _plz_|postleit|gutschein|rabatt|kunden|fehler|client|réduction|erreur|descuento|desconto|produ[ct]|_(cep|cap)_|cupom|sconto|posta|indirim|müşteri
  индекс|промо|ошибк|товар|подразделени|بريدي|خصم|منتج|郵便|クーポン|商品|会員|우편|쿠폰|상품|[邮郵][政编遞]|[优優]惠|邀[请請]|[编編][码碼号號]`;

/** These do not make a code ordinary: "the code that was sent to your phone" is still a secret. */
export const ORDINARY = `
  _(qty|quantity|amount|price|total|limit|age|room|seats?|floor|house|street|address|city|phone|tel|mobile|e?mail|name|username|holder|search|title|subject|message|comments?|notes?|description)_
  anzahl|menge|betrag|hausnummer|inhaber|benutzer|telefon|suche|_nom_|titulaire|montant|quantité|adresse|téléphone
  nombre|titular|cantidad|importe|cuotas|teléfono|usuario|_(nome|valor)_|quantidade|parcelas|intestatario|importo|tutar|_adet_|isim
  сумма|количество|телефон|логин|_имя_|بريد|كمية|مبلغ|اسم|جوال|هاتف|数量|金額|名義|氏名|電話|수량|금액|이름|할부|전화|휴대폰|金额|持卡人|姓名|手[机機]|电话`;
