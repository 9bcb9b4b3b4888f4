//! The pointers that C passes. The header shows `In<T>` as `const T *` and `Out<T>` as `T *`.
//!
//! Invariant: only C makes one that is not null, under the header's contract. For the length of the call it is valid
//! for as many items as the call is told, a handle is a living one from this library, and no other thread writes to
//! what it points at. Plain data need not be aligned. Every `T` that is read takes any bits.

use std::ffi::{CStr, c_char};

use crate::status::{ERROR_ARGUMENT, ERROR_SHORT_BUFFER, Failure, Result};

#[repr(transparent)]
pub struct In<T>(*const T);
#[repr(transparent)]
pub struct Out<T>(*mut T);

// SAFETY: an `In` only reads, and the header says that a predicate's context may be used from any thread.
unsafe impl<T> Sync for In<T> {}

/// An option struct, which begins with its own size as a `u32`.
pub(crate) trait Versioned {
    const NAME: &str;
}

/// Passes on a handle or a function that is not null.
#[inline]
pub(crate) fn given<T>(value: Option<T>, name: &str) -> Result<T> {
    value.ok_or_else(|| Failure::null(name))
}

#[inline]
fn check_array(is_null: bool, count: usize, stride: usize, name: &str) -> Result {
    (!is_null || count == 0).ok_or_else(|| Failure::null(name))?;
    if count.checked_mul(stride).is_none_or(|bytes| bytes > isize::MAX as usize) {
        return Err(too_long(name, count, stride));
    }
    Ok(())
}

// Formatting in place would put its arguments on the stack in every call, and not only in one that fails.
#[cold]
#[inline(never)]
fn too_long(name: &str, count: usize, stride: usize) -> Failure {
    Failure::new(ERROR_ARGUMENT, format_args!("{name} cannot hold {count} items of {stride} bytes"))
}

#[cold]
#[inline(never)]
fn short_stride(name: &str, stride: usize, size: usize) -> Failure {
    Failure::new(ERROR_ARGUMENT, format_args!("the stride of {name} is {stride}, but one of them takes {size} bytes"))
}

#[cold]
#[inline(never)]
fn wrong_size(name: &str, size: u32, expected: usize) -> Failure {
    let advice = "start from its default, with this library's header";
    Failure::new(ERROR_ARGUMENT, format_args!("the size field of {name} is {size}, not {expected}: {advice}"))
}

impl<T> In<T> {
    pub(crate) const NULL: Self = Self(std::ptr::null());

    pub(crate) fn address(&self) -> *const T {
        self.0
    }

    pub(crate) fn is_null(&self) -> bool {
        self.0.is_null()
    }

    #[inline]
    pub(crate) fn handle(&self, name: &str) -> Result<&T> {
        // SAFETY: a handle is null, or a living box of ours.
        given(unsafe { self.0.as_ref() }, name)
    }

    #[inline]
    pub(crate) fn items(&self, count: usize, name: &str) -> Result<impl Iterator<Item = T> + Clone + use<T>> {
        self.strided(count, 0, name)
    }

    /// Items that are `stride` bytes apart, or packed if that is 0.
    #[inline]
    pub(crate) fn strided(
        &self,
        count: usize,
        stride: usize,
        name: &str,
    ) -> Result<impl Iterator<Item = T> + Clone + use<T>> {
        let (first, size) = (self.0, size_of::<T>());
        let stride = if stride == 0 { size } else { stride };
        if stride < size {
            return Err(short_stride(name, stride, size));
        }
        check_array(first.is_null(), count, stride, name)?;
        // SAFETY: there are `count` items at this stride.
        Ok((0..count).map(move |index| unsafe { first.byte_add(index * stride).read_unaligned() }))
    }

    /// `count` items, as bytes that last as long as the call.
    pub(crate) fn bytes<'call>(&self, count: usize, name: &str) -> Result<&'call [u8]> {
        check_array(self.is_null(), count, size_of::<T>(), name)?;
        // SAFETY: there are `count` items, and bytes need no alignment.
        Ok(if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.0.cast(), count * size_of::<T>()) } })
    }

    /// One option struct. Its size field is checked before the rest is read.
    #[inline]
    pub(crate) fn versioned(&self) -> Result<T>
    where
        T: Versioned,
    {
        (!self.is_null()).ok_or_else(|| Failure::null(T::NAME))?;
        // SAFETY: every version of the struct begins with its size.
        let (size, expected) = (unsafe { self.0.cast::<u32>().read_unaligned() }, size_of::<T>());
        if size as usize != expected {
            return Err(wrong_size(T::NAME, size, expected));
        }
        // SAFETY: the caller's struct is as long as ours.
        Ok(unsafe { self.0.read_unaligned() })
    }

    pub(crate) fn each_versioned(&self, count: usize) -> Result<impl Iterator<Item = Result<T>> + use<T>>
    where
        T: Versioned,
    {
        let first = self.0;
        check_array(first.is_null(), count, size_of::<T>(), T::NAME)?;
        Ok((0..count).map(move |index| Self(first.wrapping_add(index)).versioned()))
    }
}

impl In<c_char> {
    /// UTF-8 that lasts as long as the call.
    pub(crate) fn text<'call>(&self, name: &str) -> Result<&'call str> {
        (!self.is_null()).ok_or_else(|| Failure::null(name))?;
        // SAFETY: C's text ends in a zero.
        let text = unsafe { CStr::from_ptr(self.0) };
        text.to_str().map_err(|_| Failure::new(ERROR_ARGUMENT, format_args!("{name} is not UTF-8: {text:?}")))
    }

    pub(crate) fn text_or_empty<'call>(&self, name: &str) -> Result<&'call str> {
        if self.is_null() { Ok("") } else { self.text(name) }
    }
}

impl<T> Out<T> {
    /// Lets a call refuse a null result before it changes anything.
    #[inline]
    pub(crate) fn check(&self, name: &str) -> Result {
        check_array(self.0.is_null(), 1, 1, name)
    }

    #[inline]
    pub(crate) fn put(&self, name: &str, value: T) -> Result {
        self.check(name)?;
        // SAFETY: there is room for one item.
        unsafe { self.0.write_unaligned(value) };
        Ok(())
    }

    /// Clears one item, which must be plain data.
    #[inline]
    pub(crate) fn put_zeros(&self, name: &str) -> Result {
        self.check(name)?;
        // SAFETY: there is room for one item, and bytes need no alignment.
        unsafe { self.0.cast::<u8>().write_bytes(0, size_of::<T>()) };
        Ok(())
    }

    /// A field or a later item, so many bytes on. The invariant holds for it while it stays within what C gave.
    #[inline]
    pub(crate) fn at<Part>(&self, bytes: usize) -> Out<Part> {
        Out(self.0.wrapping_byte_add(bytes).cast())
    }

    /// For [`field`]. The function is never called, and only gives the field's type.
    #[inline]
    pub(crate) fn typed_at<Part>(&self, bytes: usize, _: fn(&T) -> &Part) -> Out<Part> {
        self.at(bytes)
    }

    /// Writes an array whose length the caller knows.
    #[inline(always)]
    pub(crate) fn put_all(&self, name: &str, values: impl ExactSizeIterator<Item = T>) -> Result {
        check_array(self.0.is_null(), values.len(), size_of::<T>(), name)?;
        for (index, value) in values.enumerate() {
            // SAFETY: there is room for this many items.
            unsafe { self.0.add(index).write_unaligned(value) };
        }
        Ok(())
    }

    /// Writes a list if it fits, and its length in any case.
    pub(crate) fn put_list(
        &self,
        capacity: usize,
        count: &Out<usize>,
        values: impl ExactSizeIterator<Item = T>,
    ) -> Result {
        check_array(self.0.is_null(), capacity, size_of::<T>(), "the buffer")?;
        count.put("count", values.len())?;
        if values.len() > capacity {
            let message = format_args!("the buffer has room for {capacity}, but there are {}", values.len());
            return Err(Failure::new(ERROR_SHORT_BUFFER, message));
        }
        self.put_all("the buffer", values)
    }

    /// A handle to change, unless it is among the `others` that the call reads.
    pub(crate) fn handle(&mut self, name: &str, others: &[&In<T>]) -> Result<&mut T> {
        if !self.0.is_null() && others.iter().any(|other| std::ptr::eq(other.0, self.0)) {
            return Err(Failure::new(ERROR_ARGUMENT, format_args!("{name} is also a source of this call")));
        }
        // SAFETY: it is null or a living box of ours, and the call holds no other reference to it.
        given(unsafe { self.0.as_mut() }, name)
    }
}

/// One field of an `Out<Self>`.
macro_rules! field {
    ($whole:expr, $field:ident) => {
        $whole.typed_at(std::mem::offset_of!(Self, $field), |whole: &Self| &whole.$field)
    };
}
pub(crate) use field;

impl<T> Out<Option<Box<T>>> {
    /// Hands a new object over, or null if making it fails.
    pub(crate) fn create(&self, make: impl FnOnce() -> Result<T>) -> Result {
        self.put("result", None)?;
        self.put("result", Some(Box::new(make()?)))
    }
}
