// Cloud resources over the list `nodes`.

export const SCALEWAY_RULES = `resource "scaleway_instance_security_group" "web" {
  inbound_default_policy = "drop"

  dynamic "inbound_rule" {
    for_each = var.nodes
    content {
      action = "accept"
      port   = inbound_rule.value
    }
  }
}
`;

export const GOOGLE_SERVERS = `resource "google_compute_instance" "vm" {
  count        = length(var.nodes)
  name         = var.nodes[count.index]
  machine_type = "e2-micro"
  zone         = "europe-west1-b"

  boot_disk {
    initialize_params {
      image = "debian-cloud/debian-12"
    }
  }

  network_interface {
    network = "default"
  }
}
`;

/** A type of a provider that no catalogue has. */
export const VENDOR_SERVERS = GOOGLE_SERVERS.replace("google_", "vendor_");
