// Fits each frame on the page to the height that its panel reports.

addEventListener("message", ({ source, data }) => {
  if (data?.subject !== "lti.frameResize") return;
  for (const frame of document.querySelectorAll("iframe")) {
    if (frame.contentWindow === source) frame.height = data.height;
  }
});
