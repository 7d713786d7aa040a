document.body.append(document.createElement("planground-example"));
