// Answering rounds in the Learn view.

import { SHOP, expect, test } from "./calculator.js";
import { Quiz, RIGHT, ROUND, WRONG } from "./quiz.js";

const LINK = `view=learn&round=${ROUND}`;

test("Learn opens on a round of ten, which ends in its score", async ({ calculator, page }) => {
  const quiz = new Quiz(page);
  await calculator.open("view=learn");
  let right = 0;
  for (let number = 1; number <= 10; number++) {
    await quiz.expectHeading(`Question ${number} of 10`);
    right += await quiz.guess();
  }
  await quiz.expectHeading(`You scored ${right} out of 10`);
  await expect(page.locator(".review")).toHaveCount(10 - right);
  await quiz.press("New round");
  await quiz.expectHeading("Question 1 of 10");
});

for (const colorScheme of ["light", "dark"]) {
  test(`a ${colorScheme} phone shows the slip, the reasons, the review and a retry`, async ({ calculator, page }) => {
    const quiz = new Quiz(page);
    const check = async () => [await calculator.expectAccessible(), await calculator.expectNoSidewaysScroll()];
    await page.setViewportSize({ width: 320, height: 640 });
    await page.emulateMedia({ colorScheme });
    await calculator.open(LINK);
    await expect(quiz.field).toBeInViewport();
    await check();
    await quiz.answer(WRONG[0]);
    await expect(quiz.mark).toHaveText("Not right. You answered 12, and the answer is 6 RCU.");
    await expect(page.locator(".slips")).toContainText("not halved");
    await expect(page.locator(".working")).toContainText("= 6 RCU");
    await quiz.next();
    await quiz.play([RIGHT[1]]);
    await check();
    await quiz.answer(WRONG[2]);
    await expect(quiz.mark).toContainText("One of the two is right");
    await expect(page.locator(".reply.wrong")).toContainText("leaves throttling out");
    await quiz.next();
    await quiz.expectHeading("You scored 1 out of 3");
    await expect(page.locator(".review h3")).toHaveText([/Question 1/, /Question 3/]);
    await check();
    await quiz.press("Retry what you missed");
    await quiz.expectHeading("Question 1 of 2");
  });
}

test("a round is played by keyboard, and the focus follows it", async ({ calculator, page }) => {
  const quiz = new Quiz(page);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await calculator.open("view=learn&round=r7.40");
  await quiz.field.focus();
  await keys("6", "Enter");
  await expect(quiz.mark).toBeFocused();
  await keys("Tab", "Enter");
  await expect(quiz.prompt).toBeFocused();
  await keys("Tab", "Space", "Enter");
  await expect(quiz.mark).toBeFocused();
  await keys("Tab", "Enter");
  await expect(page.getByRole("heading", { name: "You scored" })).toBeFocused();
});

test("a reply that cannot be marked leaves the card open", async ({ calculator, page }) => {
  const quiz = new Quiz(page);
  await calculator.open("view=learn&round=r7.33");
  await quiz.answer("plenty");
  await expect(page.getByRole("alert")).toContainText("plenty");
  await quiz.expectTally("Read units", "not tried");
  await quiz.play(["6 RCUs"]);
  await quiz.answer(["UserErrors"]);
  await expect(page.getByRole("alert")).toHaveText("Choose two options.");
});

test("choosing a topic starts a round on it, and the unfinished one can be had back", async ({ calculator, page }) => {
  const quiz = new Quiz(page);
  await calculator.open(LINK);
  await quiz.play([RIGHT[0]]);
  await calculator.field("Topic").selectOption("Indexes");
  await quiz.expectHeading("Question 1 of 10");
  await quiz.press("Write units");
  await expect(page.locator(".quiz .row")).toContainText("Write units");
  await quiz.press("Return to your unfinished round");
  await quiz.expectHeading("Question 2 of 3");
});

for (const way of ["its button", "the browser's Back", "the Learn tab"]) {
  test(`Try it shows the numbers, and ${way} brings back the round and the work`, async ({ calculator, page }) => {
    const quiz = new Quiz(page);
    await calculator.open(`${SHOP}&${LINK}`);
    await quiz.answer(RIGHT[0]);
    await quiz.press("Try it in the calculator");
    await calculator.expectFigure("rcu", 6);
    await expect(calculator.button("Back to the round")).toBeFocused();
    await calculator.expectAddress("reads=12");
    if (way === "the browser's Back") await page.goBack();
    else await quiz.press(way === "its button" ? "Back to the round" : "Learn");
    await expect(quiz.mark).toHaveText("Right: 6 RCU.");
    await quiz.press("Calculate");
    await calculator.expectFigure("rcu", 5000);
    await expect(page.locator(".trip")).toHaveCount(0);
  });
}

test("a class's link gives someone else the same round, without the answers", async ({ calculator, page, browser }) => {
  await calculator.open("view=learn");
  const prompt = await new Quiz(page).prompt.textContent();
  await new Quiz(page).guess();
  await calculator.unfold("Set this round for a class");
  const student = await browser.newPage();
  await student.goto(await calculator.field("Link to this round").inputValue());
  await expect(new Quiz(student).prompt).toHaveText(prompt);
  await student.close();
});

test("a bad round is named, and another is dealt", async ({ calculator, page }) => {
  await calculator.open("view=learn&round=1.z9");
  await expect(page.getByRole("alert").getByRole("listitem")).toHaveText([/“z9”/]);
  await new Quiz(page).expectHeading("Question 1 of 10");
});

test("the study sheet prints on one page of A4 or Letter", async ({ calculator, page }, info) => {
  await page.setViewportSize({ width: 320, height: 640 });
  await calculator.open("view=learn");
  await calculator.field("Study sheet").check();
  await expect(page.locator(".sheet")).toContainText("not affiliated");
  await calculator.expectAccessible();
  await calculator.expectNoSidewaysScroll();
  const margin = { top: "15mm", right: "15mm", bottom: "15mm", left: "15mm" };
  for (const format of ["A4", "Letter"]) {
    const pdf = await page.pdf({ format, margin, path: info.outputPath(`${format}.pdf`) });
    expect(pdf.toString("latin1").match(/\/Type \/Page\b/g), format).toHaveLength(1);
  }
});
