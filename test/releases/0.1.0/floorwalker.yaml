store: { name: Acme, url: https://shop.example.com }
