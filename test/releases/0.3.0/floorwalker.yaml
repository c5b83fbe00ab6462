store: { name: Acme, url: https://shop.example.com, currency: USD }
publicUrl: https://ask.example.com
digest: { to: founder@example.com }
