import { expect } from "@playwright/test";
import { Builder } from "./builder";
import { test } from "./studio";

for (const colorScheme of ["light", "dark"] as const) {
  test(`numbers, texts and a card's amount make a story that saves up, in the ${colorScheme} theme`, async ({
    studio,
    page,
  }) => {
    const builder = new Builder(studio);
    const start = studio.region("At the start");
    const effects = builder.part("Effects");
    await page.emulateMedia({ colorScheme });
    await builder.start("A shop");
    await builder.draw("Outdoors", [0.2, 0.2], [0.8, 0.8], "the square");
    await builder.place("Person", 0.5, 0.5);
    await builder.type("Name", "Ann");

    await builder.goTo("Facts");
    await builder.choose("New fact", "Number", studio.region("All facts"));
    await builder.name("who has amount gold", "Sentence");
    await builder.type("Least", "0");
    await builder.type("Ann has … gold", "2.5", start);
    await studio.shot("number");
    await builder.choose("New fact", "Text", studio.region("All facts"));
    await builder.name("who is called amount", "Sentence");
    await builder.type("Starts as", "nobody");
    await expect(start.getByLabel("Ann is called …")).toHaveValue("nobody");
    await builder.type("Ann is called …", "Ann's self", start);
    await studio.shot("text");

    await builder.goTo("Events");
    await builder.make("Event", "Work");
    await builder.choose("Add an effect", "the actor has more gold");
    await builder.type("Amount", "0.5", effects);
    await builder.make("Event", "Buy");
    await builder.moreSettings();
    await builder.press("Add an amount");
    await builder.name("price", "Amount's name");
    await builder.type("Usual amount", "10");
    await builder.type("Sentence", "actor buys a title for price");
    await builder.choose("Add an effect", "the actor has less gold");
    await builder.choose("Take the amount from elsewhere", "The price");
    await builder.type("Formula", "price *", effects);
    await expect(page.getByText(/Expected a number, a value or a text/)).toBeVisible();
    await builder.type("Formula", "price * 1.5", effects);
    await effects.getByLabel("At the end of its range").selectOption("as far as fits");
    await expect(effects.getByLabel("Formula")).toHaveValue("price * 1.5");
    await expect(builder.details()).not.toContainText("at least 15 gold");
    await effects.getByLabel("At the end of its range").selectOption("if that fits");
    await builder.choose("Add an effect", "the actor is called");
    await builder.choose("Take the amount from elsewhere", "A formula");
    await effects.getByLabel("Formula").last().fill("'Dame ' + called(actor)");
    await page.keyboard.press("Enter");
    await builder.type("Amount's name", "fee");
    await expect(builder.details()).toContainText("at least 15 gold");
    await studio.shot("event");
    expect((await builder.saved()).events.buy).toMatchObject({
      sentence: "{actor} buys a title for {fee}",
      effects: ["gold(actor) -= fee * 1.5", "called(actor) = 'Dame ' + called(actor)"],
    });

    await builder.press("Add it to the story");
    await studio.fill("Buy", "Actor", "Ann");
    await builder.type("Fee", "300", studio.region("Inspector"));
    await expect(studio.region("Inspector")).toContainText("Ann buys a title for 300");
    await studio.button("Complete").click();
    await expect(studio.added()).toHaveCount(1);
    await expect(studio.added()).toContainText("895 times");
    await studio.shot("card");
    await studio.beat(2).click();
    await expect(studio.region("Inspector")).toContainText("Ann is called “Dame Ann's self”");
    await studio.shot("after");
  });
}
