// Shows a picture large. A click flips between expected and actual in place, which is how a difference shows best.
const dialog = document.querySelector("dialog");
const enlarged = dialog.querySelector("img");
let shown;

function show(image) {
  shown = image;
  enlarged.src = image.src;
  dialog.querySelector("p").textContent = `${image.alt}. Click it to flip, or press Escape.`;
}

for (const image of document.querySelectorAll(".picture img")) {
  image.addEventListener("click", () => {
    show(image);
    dialog.showModal();
  });
}

dialog.addEventListener("click", (event) => {
  if (event.target !== enlarged) return dialog.close();
  const other = shown.alt === "Actual" ? "Expected" : "Actual";
  show(shown.closest(".views").querySelector(`img[alt="${other}"]`) ?? shown);
});
