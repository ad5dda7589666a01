// Shows a picture large. A click flips between expected and actual in place, which is how a difference shows best.
"use strict";

{
  const dialog = document.getElementsByTagName("dialog")[0];
  const enlarged = dialog.getElementsByTagName("img")[0];

  /**
   * @param {HTMLImageElement} image
   * @param {HTMLImageElement[]} views those of the same picture
   */
  const show = (image, views) => {
    const next = views.find((view) => view.alt === (image.alt === "Actual" ? "Expected" : "Actual")) || image;
    enlarged.src = image.src;
    enlarged.alt = image.alt;
    enlarged.onclick = () => show(next, views);
    dialog.getElementsByTagName("p")[0].textContent = `${image.alt}. Click it to flip, or press Escape.`;
  };

  document.querySelectorAll("section").forEach((section) => {
    const views = Array.from(section.querySelectorAll("img"));
    for (const image of views) {
      image.onclick = () => {
        show(image, views);
        dialog.showModal();
      };
    }
  });

  dialog.onclick = (event) => event.target === enlarged || dialog.close();
}
