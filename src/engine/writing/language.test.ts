import { expect, test } from "vitest";
import { emptyProject } from "../model/project";
import { localeOf } from "./language";
import { tagOfLanguage } from "./language-tags";
import { capitalise, lowerCase, upperCase } from "./letter-case";
import { asSentence } from "./sentences";
import { translated } from "./translation";

test.each([
  ...["Arabic", "ar", "AR", "العربية", "Egyptian Arabic"].map((name) => [name, "ar"]),
  ...["French", "français", "Francais"].map((name) => [name, "fr"]),
  ...["pt_br", "Portuguese (Brazil)", "Brazilian Portuguese", "Português (Brasil)"].map((name) => [name, "pt-BR"]),
  ["zh-hant-tw", "zh-Hant-TW"],
  ["Chinese (Simplified)", "zh-Hans"],
  ["Latin American Spanish", "es-419"],
  ["Swiss German", "de"],
  ["Farsi", "fa"],
  ["Türkçe", "tr"],
  ["日本語", "ja"],
  ["עברית", "he"],
  ["Latin", "la"],
  ["Elvish", undefined],
  ["Orc", undefined],
  ["", undefined],
])("the language called %s has the tag %s", (name, tag) => expect(tagOfLanguage(name)).toBe(tag));

const storyOf = (text, more = {}) => ({ ...emptyProject("Story"), endings: { end: { label: text } }, ...more });
const withTranslation = (label, text) =>
  storyOf("The ferry leaves with the tide", {
    languages: { [label.toLowerCase()]: { label, texts: { "endings.end": { source: "", text } } } },
  });

test.each([
  ["Arabic", "{traveller} يصعد", "ar", "rtl"],
  ["Hebrew", "שלום", "he", "rtl"],
  ["Kurdish", "سڵاو", "ku", "rtl"],
  ["Kurdish", "Silav", "ku", "ltr"],
  ["Arabe", "صباح الخير", "ar", "rtl"],
  ["Elvish", "Mae govannen", "und", "ltr"],
])("a translation called %s that reads %s is %s, %s", (label, text, tag, direction) => {
  const project = withTranslation(label, text);
  expect(localeOf(project, label)).toEqual({ tag, direction });
  expect(localeOf(translated(project, label))).toEqual({ tag, direction });
  expect(localeOf(project)).toEqual({ tag: "en", direction: "ltr" });
});

test("a story's own language is the one that it names, or else the one that its words show", () => {
  expect(localeOf(storyOf("صباح الخير"))).toEqual({ tag: "ar", direction: "rtl" });
  expect(localeOf(storyOf("船が出る")).tag).toBe("ja");
  expect(localeOf(storyOf("Le bac part")).tag).toBe("und");
  expect(localeOf(storyOf("Le bac part", { writtenIn: "French" })).tag).toBe("fr");
  expect(localeOf(storyOf("The end", { writtenIn: "Persian" }))).toEqual({ tag: "fa", direction: "rtl" });
});

test.each([
  ["the ferry leaves", "The ferry leaves."],
  ["it leaves! ", "It leaves!"],
  ["işçi greets მზარეული", "İşçi greets მზარეული."],
  ["ihtiyar balıkçı geldi", "İhtiyar balıkçı geldi."],
  ["if işçi is here", "If işçi is here."],
  ["innkeeper greets Ayşe", "Innkeeper greets Ayşe."],
  ["ieşirea e aici", "Ieşirea e aici."],
  ["მზარეული მოდის", "მზარეული მოდის."],
  ["iPhone rings", "iPhone rings."],
  ["¿quién va?", "¿Quién va?"],
  ["ﬁre", "Fire."],
  ["船が出る", "船が出る。"],
  ["船が出る。", "船が出る。"],
  ["the innkeeperが来る", "The innkeeperが来る。"],
  ["旅人 greets 船長さん", "旅人 greets 船長さん."],
  ["배가 떠난다", "배가 떠난다."],
  ["เรือออก", "เรือออก"],
  ["नाव चलती है", "नाव चलती है।"],
  ["کشتی چلتی ہے", "کشتی چلتی ہے۔"],
  ["تبحر السفينة", "تبحر السفينة."],
  ["նավը գնում է", "Նավը գնում է։"],
  ["", ""],
])("%s is the sentence %s", (text, sentence) => expect(asSentence(text)).toBe(sentence));

test("a named language settles what the letters cannot", () => {
  expect([capitalise("imam", "Turkish"), capitalise("imam")]).toEqual(["İmam", "Imam"]);
  expect([capitalise("ijs", "Nederlands"), capitalise("ijtihad")]).toEqual(["IJs", "Ijtihad"]);
  expect(asSentence("होडी निघते", "Marathi")).toBe("होडी निघते.");
});

test("whole words change case as their language has it", () => {
  expect(["işçi", "pilot", "მზარეული", "μάγειρας"].map((name) => upperCase(name))).toEqual([
    "İŞÇİ",
    "PILOT",
    "მზარეული",
    "ΜΑΓΕΙΡΑΣ",
  ]);
  expect(["İşçi", "Işık", "Item"].map((name) => lowerCase(name))).toEqual(["işçi", "ışık", "item"]);
});
