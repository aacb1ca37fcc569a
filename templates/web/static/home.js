document.querySelector("input[type=file]").onchange = ({ target }) => target.form.submit();
