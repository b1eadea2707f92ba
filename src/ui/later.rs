//! Views whose code is not in the first load. The site's wasm is split into parts (the `split` feature), and code that
//! only a `later!` reaches goes in the part that it names. Every other build is whole, and shows the view at once.

/// `later!(part, view)` shows the view once that part of the wasm has arrived. The view can use no local variable,
/// except one that is named after it: `later!(part, view, name: Type)`.
macro_rules! later {
    ($part:ident, $view:expr $(, $name:ident: $type:ty)?) => {{
        let view = {
            fn view(($($name,)?): ($($type,)?)) -> AnyView {
                $view
            }
            #[cfg(feature = "split")]
            #[wasm_split_helpers::wasm_split($part, fallible)]
            fn entry() -> Result<fn(($($type,)?)) -> AnyView, wasm_split_helpers::SplitLoaderError> {
                Ok(view)
            }
            cfg_select! {
                feature = "split" => |value| $crate::ui::kit::when_loaded(|| Box::pin(entry()), value),
                _ => view,
            }
        };
        view(($($name,)?))
    }};
}

/// `fetched!(part, value, Type)` is a future of the value, or of `None` if the part does not come. Code that only the
/// value's function pointers reach goes in that part.
macro_rules! fetched {
    ($part:ident, $value:expr, $type:ty) => {
        async {
            #[cfg(feature = "split")]
            #[wasm_split_helpers::wasm_split($part, fallible)]
            fn entry() -> Result<$type, wasm_split_helpers::SplitLoaderError> {
                Ok($value)
            }
            cfg_select! {
                feature = "split" => entry().await.ok(),
                _ => Some::<$type>($value),
            }
        }
    };
}

/// Fetches these parts, one after another, so that they are there when they are wanted.
macro_rules! fetch_parts {
    ($($part:ident),+) => {{
        #[cfg(feature = "split")]
        leptos::task::spawn_local(async {
            $({
                #[wasm_split_helpers::wasm_split($part, fallible)]
                fn entry() -> Result<(), wasm_split_helpers::SplitLoaderError> {
                    Ok(())
                }
                // A part that fails is tried again when it is wanted, and then the page says so.
                let _ = entry().await;
            })+
        });
    }};
}
